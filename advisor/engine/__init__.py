"""The engine. The rest of the program uses only its doors, which `__init__.pyi` lists."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
