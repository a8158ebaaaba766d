"""The allow-list for Python: what may be imported, named, and reached with a dot."""

import collections
import itertools
import math
import random  # noqa: TID251 (exercises may use it)
from collections.abc import Iterator
from inspect import ismodule

import numpy as np

MODULES = {
    "math": math,
    "itertools": itertools,
    "collections": collections,
    "random": random,
    "numpy": np,
    "numpy.linalg": np.linalg,
    "numpy.fft": np.fft,
    "numpy.strings": np.strings,
    "numpy.random": np.random,  # noqa: TID251
}
TYPES = (
    *(str, list, dict, set, tuple, int, float, complex, bytes, range),
    *(collections.Counter, collections.deque, collections.OrderedDict, collections.ChainMap),
    *(itertools.chain, np.ndarray, np.ufunc, np.random.Generator),  # noqa: TID251
)
BUILT_INS = frozenset(
    """
    abs all any ascii bin bool bytearray bytes callable chr complex dict divmod enumerate filter
    float format frozenset hex int isinstance iter len list map max min next oct ord pow range repr
    reversed round set slice sorted str sum tuple zip
    """.split()  # noqa: SIM905
)

# These reach files, raw memory, settings or the system's randomness, or treat a string as code or
# as a path of attributes. The built-in `format` does none of that, unlike the method.
IMPURE = frozenset(
    """
    format format_map namedtuple load loadtxt save savez savez_compressed savetxt genfromtxt
    fromfile fromregex tofile dump dumps memmap ctypes data base flags setflags getfield setfield
    bmat info test show_config show_runtime get_include set_printoptions printoptions seterr
    seterrcall errstate setbufsize empty empty_like ndarray recarray frombuffer from_dlpack nditer
    nested_iters SystemRandom bit_generator
    """.split()  # noqa: SIM905
)


def attributes() -> Iterator[tuple[str, str, object]]:
    """Yields (owner, name, value) for each allowed attribute of a module or a type."""
    owners: dict[str, object] = {**MODULES, **{str(kind.__name__): kind for kind in TYPES}}
    for owner, namespace in owners.items():
        for name in sorted(getattr(namespace, "__all__", None) or vars(namespace)):
            if not name.startswith("_") and name not in IMPURE:
                value = getattr(namespace, name, None)
                if value is not None and not ismodule(value):
                    yield owner, name, value
