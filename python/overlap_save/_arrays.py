"""Checks NumPy arrays, and shows them to Java where they lie."""

from __future__ import annotations

import ctypes
import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import jpype.nio
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _jvm

Array = NDArray[Any]

# The labels of the library's sample types.
FLOATING: dict[np.dtype[Any], str] = {
    np.dtype(np.float32): "f32",
    np.dtype(np.float64): "f64",
    np.dtype(np.complex64): "cf32",
    np.dtype(np.complex128): "cf64",
}
DTYPES = {label: dtype for dtype, label in FLOATING.items()}
_WIDEST_SAMPLE = 16


class Encoding(NamedTuple):
    """Integer samples as a recording holds them."""

    dtype: np.dtype[Any]
    parts: int


ENCODINGS = {
    "s16": Encoding(np.dtype(np.int16), 1),
    "cs16": Encoding(np.dtype(np.int16), 2),
    "cs8": Encoding(np.dtype(np.int8), 2),
    "cu8": Encoding(np.dtype(np.uint8), 2),
}


def numbers(values: ArrayLike, role: str) -> Array:
    """Returns an array of numbers, none of them masked."""
    if type(values) is not np.ndarray:
        nested = isinstance(values, (list, tuple)) and values and not np.isscalar(values[0])
        parts: Any = values if nested else [values]
        if any(np.ma.is_masked(part) for part in parts):
            raise ValueError(
                f"{role} has masked values; say what they stand for, as with .filled(0)"
            )
    array = np.asarray(values)
    if array.dtype.kind not in "biufc":
        raise TypeError(f"{role} must hold numbers, not {array.dtype}")
    return array


def floating(dtype: DTypeLike) -> np.dtype[Any]:
    """Returns the library's type that NumPy promotes a type to."""
    promoted = np.result_type(dtype, np.float32)
    if promoted not in FLOATING:
        raise TypeError(f"cannot convolve samples of type {dtype}; round them to double precision")
    return promoted


def pitch(array: Array) -> int | None:
    """Returns the items from one row's start to the next, if Java can use the array in place."""
    flags = array.flags
    if not flags.aligned:
        return None
    if flags.c_contiguous:
        return int(array.shape[-1])
    if array.strides[-1] != array.itemsize:
        return None
    outer = [(n, step) for n, step in zip(array.shape[:-1], array.strides) if n > 1]
    step = outer[-1][1]
    even = all(wide == n * narrow for (_, wide), (n, narrow) in itertools.pairwise(outer))
    usable = even and step >= array.shape[-1] * array.itemsize and step % array.itemsize == 0
    return step // array.itemsize if usable else None


@functools.cache
def sample_type(label: str) -> Any:
    return _jvm.constant("model.SampleType", label)


@functools.cache
def _rows_class() -> tuple[Any, int]:
    rows = _jvm.java_class("python.ArrayRows")
    return rows, int(rows.WINDOW_STEP)


@functools.lru_cache(1024)
def _windows(origin: int, count: int) -> Any:
    """Returns Java's buffers for the addresses from `origin` on, as ArrayRows describes them."""
    rows, step = _rows_class()
    window = ctypes.c_char * rows.WINDOW_BYTES
    starts = range(origin, origin + count * step, step)
    buffers = [jpype.nio.convertToDirectBuffer(window.from_address(start)) for start in starts]
    return jpype.JArray(jpype.JClass("java.nio.ByteBuffer"))(buffers)


def view(array: Array, label: str, parts: int = 1) -> Any:
    """Returns Java's view of an array that has a pitch. Keep the array for as long as the view.

    Java gets only the address: a reference would hold the memory until Java next collects garbage.
    """
    make, step = _rows_class()
    length, distance = array.shape[-1], pitch(array)
    assert distance is not None
    rows = math.prod(array.shape[:-1])
    address = array.ctypes.data
    # The first window starts a whole number of samples before the array, and never at address 0.
    offset = (address - _WIDEST_SAMPLE) % step // _WIDEST_SAMPLE * _WIDEST_SAMPLE
    origin = address - offset
    windows = _windows(origin, (offset + rows * distance * array.itemsize) // step + 1)
    kind = sample_type(label)
    return make(kind, rows, length // parts, distance // parts, address, origin, windows)


def record_view(records: Array) -> Any:
    """Returns Java's view of the bytes of records, with a row for each."""
    return view(records.view(np.int8).reshape(len(records), -1), "cs8", 2)


class Filters:
    """A bank's own copy of its filters, one after another."""

    def __init__(self, filters: ArrayLike | Sequence[ArrayLike]) -> None:
        if isinstance(filters, (list, tuple)) and len(filters) and np.ndim(filters[0]) > 0:
            rows = [numbers(row, f"filter {f}") for f, row in enumerate(filters)]
            if any(row.ndim != 1 for row in rows):
                raise ValueError("each filter in a list must have one dimension")
            self.has_rows = True
            dtype = floating(np.result_type(*{row.dtype for row in rows}))
            self._taps = np.concatenate(rows, dtype=dtype)
            self._bounds = np.cumsum([0, *map(len, rows)], dtype=np.int64)
            return
        array = numbers(filters, "the bank")  # type: ignore[arg-type]
        if array.ndim > 2:
            raise ValueError(f"filters have one or two dimensions, but the shape is {array.shape}")
        self.has_rows = array.ndim == 2
        count, length = np.atleast_2d(array).shape
        # A file that is mapped for reading may be larger than memory.
        mapped = isinstance(filters, np.memmap) and filters.mode == "r"
        dtype = floating(array.dtype)
        taps = np.require(array, dtype, ["C", "A"]) if mapped else np.array(array, dtype, order="C")
        self._taps = taps.reshape(-1)
        self._bounds = np.arange(count + 1, dtype=np.int64) * length

    def source(self) -> Any:
        """Returns Java's view of them. Keep this object for as long as the view."""
        taps = view(self._taps, FLOATING[self._taps.dtype])
        bounds = jpype.JArray(jpype.JLong)(self._bounds)
        return _jvm.java_class("python.ArrayFilters")(taps, bounds)
