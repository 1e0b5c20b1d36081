"""Has NumPy write two channels in every SigMF datatype, each beside its values as complex128."""

import itertools
import json
import sys
from pathlib import Path

import numpy as np

folder = Path(sys.argv[1])
random = np.random.default_rng(1)
for domain, number in itertools.product(
    "rc", ["f32", "f64", "i32", "i16", "u32", "u16", "i8", "u8"]
):
    kind, bits = number[0], int(number[1:])
    for ending, order in [("", "|")] if bits == 8 else [("_le", "<"), ("_be", ">")]:
        dtype = np.dtype(f"{order}{kind}{bits // 8}")
        shape = (5, 2, 2 if domain == "c" else 1)
        if kind == "f":
            stored = random.normal(size=shape).astype(dtype)
            values = stored.astype(float)
        else:
            limits = np.iinfo(dtype)
            stored = random.integers(limits.min, limits.max, shape, endpoint=True).astype(dtype)
            values = stored / 2.0 ** (bits - 1) - (kind == "u")
        name = domain + number + ending
        stored.tofile(folder / f"{name}.sigmf-data")
        samples = values[..., 0] + (1j * values[..., 1] if domain == "c" else 0)
        samples.T.astype("<c16").tofile(folder / f"{name}.sigmf-data.values")
        fields = {"core:datatype": name, "core:version": "1.2.0", "core:num_channels": 2}
        meta = {"global": fields, "captures": [], "annotations": []}
        (folder / f"{name}.sigmf-meta").write_text(json.dumps(meta))
