"""Calls overlap-save in this process, on NumPy arrays, through JPype.

Copy it beside your script. It finds the jar through the variable OLS_JAR.
Java reads and writes the arrays where they lie. Run it to see a small example.
"""

from __future__ import annotations

import ctypes
import os
from typing import Any

import jpype
import jpype.nio
import numpy as np
from numpy.typing import ArrayLike, NDArray

TYPES = {"F32": np.float32, "F64": np.float64, "CF32": np.complex64, "CF64": np.complex128}
HIT = np.dtype([("filter", np.int32), ("sample", np.int64), ("value", np.float64)])


def _java(name: str) -> Any:
    if not jpype.isJVMStarted():
        jpype.addClassPath(os.path.abspath(os.environ["OLS_JAR"]))
        if jpype.__file__.startswith("/usr/lib/python3/dist-packages/"):
            # Debian's build of JPype does not find its own jar.
            jpype.addClassPath("/usr/share/java/org.jpype.jar")
        jpype.startJVM("--enable-native-access=ALL-UNNAMED")
    return jpype.JClass(name)


def _prepared(values: ArrayLike, dimensions: int) -> NDArray[Any]:
    """The array itself if Java can use it, else a copy in the type that NumPy promotes it to."""
    array = np.asarray(values)
    if array.ndim != dimensions:
        raise ValueError(f"expected {dimensions} dimensions, but the shape is {array.shape}")
    dtype = np.result_type(array.dtype, np.float32)
    if dtype not in TYPES.values():
        raise TypeError(f"cannot convolve samples of type {array.dtype}")
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])


def _view(row: NDArray[Any]) -> Any:
    """Java's view of a row, which the caller keeps alive for as long as Java uses it."""
    if row.nbytes >= 2**31:
        raise ValueError("a row must be smaller than 2 GiB; use `ols convolve` on a file")
    name = next(name for name, dtype in TYPES.items() if dtype == row.dtype)
    sample_type = _java("org.overlapsave.model.SampleType").valueOf(name)
    # By address: a reference to the array would hold its memory until Java next collects garbage.
    borrowed = (ctypes.c_char * row.nbytes).from_address(row.ctypes.data)
    memory = jpype.nio.convertToDirectBuffer(borrowed)
    order = _java("java.nio.ByteOrder").nativeOrder()
    return _java("org.overlapsave.model.Samples").of(sample_type, memory.order(order))


def _views(rows: NDArray[Any]) -> Any:
    return _java("java.util.ArrayList")([_view(row) for row in rows])


class Bank:
    """Filters, one in each row, prepared once. The options are those of `ols convolve`."""

    def __init__(
        self,
        filters: ArrayLike,
        mode: str = "same",
        correlate: bool = False,
        post: str = "value",
        device: str | None = None,
    ) -> None:
        taps = _prepared(np.atleast_2d(filters), 2)
        self._bank = (
            _java("org.overlapsave.FilterBank")
            .of(_views(taps))
            .mode(_java("org.overlapsave.Mode").valueOf(mode.upper()))
            .correlate(correlate)
            .post(_java("org.overlapsave.model.Post").valueOf(post.upper()))
            .device(device)
            .open()
        )

    def convolve(self, signal: ArrayLike) -> NDArray[Any]:
        """Returns a row for each filter."""
        array = _prepared(signal, 1)
        samples = _view(array)
        shape = (self._bank.filterCount(), self._bank.outputLength(samples.length()))
        output = np.empty(shape, TYPES[str(self._bank.outputType(samples.type()).name())])
        self._bank.convolve(samples, _views(output))
        return output

    def detect(
        self,
        signal: ArrayLike,
        threshold: ArrayLike = -np.inf,
        peaks: int = 0,
        top: int | None = None,
    ) -> NDArray[Any]:
        """Returns the hits as records. Give one threshold, or one for each filter."""
        thresholds = jpype.JArray(jpype.JDouble)(np.array(threshold, np.float64, ndmin=1))
        search = _java("org.overlapsave.Search").atLeast(thresholds).peaks(peaks)
        search = search if top is None else search.top(top)
        array = _prepared(signal, 1)
        hits = self._bank.detect(_view(array), search)
        columns = hits.filters(), hits.samples(), hits.values()
        return np.rec.fromarrays([np.array(column) for column in columns], dtype=HIT)

    def close(self) -> None:
        self._bank.close()

    def __enter__(self) -> Bank:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


if __name__ == "__main__":
    with Bank([[1, 1, 1], [1, 0, -1]]) as bank:
        print(bank.convolve([1, 2, 4, 8, 16]).round(6))
