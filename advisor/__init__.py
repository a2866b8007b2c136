"""Ranked, explained advice for Klondike solitaire.

The names in `__all__` are the whole public API; everything else is internal. `__init__.pyi` lists them, and each is
imported on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = "0.1.0"
