"""A game in progress, for any front end. Commands go into a `Session`; events and questions come out as data.

`__init__.pyi` lists the public names.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
