"""With this folder on PYTHONPATH, Python lacks what workers cannot use on Windows."""

import os

for name in ("fork", "nice"):
    vars(os).pop(name, None)
