"""The tips, one file each. Any file here named like `tip7_deepest_pile_first.py` is a tip: to add one, copy one."""

import pkgutil
import re
from importlib import import_module

_files = (re.fullmatch(r"tip(\d+)_\w+", module.name) for module in pkgutil.iter_modules(__path__))
for _file in sorted(filter(None, _files), key=lambda file: int(file[1])):
    import_module(f"{__name__}.{_file[0]}")
