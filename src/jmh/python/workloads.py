"""What the benchmarks of the Python package share: their input, and the check of a result."""

import numpy as np


def noise(dtype: type, *shape: int) -> np.ndarray:
    """Returns float32 or complex64 samples, the same for the same shape."""
    parts = np.dtype(dtype).itemsize // 4
    values = np.random.default_rng(shape).uniform(-1, 1, (*shape[:-1], parts * shape[-1]))
    return values.astype(np.float32).view(dtype)


def check(actual: np.ndarray, expected: np.ndarray) -> None:
    error = np.linalg.norm(actual - expected) / np.linalg.norm(expected)
    if actual.shape != expected.shape or not error < 1e-5:
        raise SystemExit(f"the result is wrong: its relative error is {error:.2g}")
