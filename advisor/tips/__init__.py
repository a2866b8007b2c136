"""The tips, one file each. Any file here named like `tip7_deepest_pile_first.py` is a tip: to add one, copy one."""
