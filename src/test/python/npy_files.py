"""Has NumPy write a bank in every layout, each beside its values as raw complex128."""

import itertools
import sys
from pathlib import Path

import numpy as np

folder = Path(sys.argv[1])
random = np.random.default_rng(1)
codes = "b1 i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 c8 c16".split()
for code, ending, order, version in itertools.product(codes, "<>", "CF", (1, 2, 3)):
    dtype = np.dtype(ending + code)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        values = random.integers(limits.min, limits.max, (3, 5), np.dtype(code), endpoint=True)
        if dtype.itemsize == 8:
            values = values // 2048 * 2048
    else:
        values = random.normal(size=(3, 5)) * 10.0 ** random.integers(-7, 4, (3, 5))
        values = {"b": values > 0, "f": values, "c": values + 1j * values[::-1]}[dtype.kind]
    array = np.array(values, dtype, order=order)
    name = f"{code}-{'little' if ending == '<' else 'big'}-{order}-{version}"
    with open(folder / f"{name}.npy", "wb") as file:
        np.lib.format.write_array(file, array, (version, 0))
    array.astype("<c16").tofile(folder / f"{name}.npy.values")
