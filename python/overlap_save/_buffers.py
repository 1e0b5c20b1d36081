"""Arrays in memory that a bank allocates: on the device, or pinned on the host."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _arrays, _jvm
from ._arrays import FLOATING, Array

if TYPE_CHECKING:
    from ._session import Session

# The rows of a larger pinned buffer are not one block of memory.
_MOST_PINNED_BYTES = 2**31 - 8192

# Where the pinned arrays that are alive begin.
PINNED_ADDRESSES: set[int] = set()


class _Buffer:
    """Owns one of the library's buffers, whose rows are all axes but the last."""

    def __init__(self, session: Session, shape: int | Sequence[int], dtype: DTypeLike) -> None:
        sizes = np.atleast_1d(shape).tolist()
        self.shape = tuple(_jvm.integer("a size", size) for size in sizes)
        self.dtype = np.dtype(dtype)
        if not self.shape or min(self.shape) < 1:
            raise ValueError(f"an array of shape {self.shape} would be empty")
        if self.dtype not in FLOATING:
            raise TypeError(f"the type is one of {', '.join(map(str, FLOATING))}, not {self.dtype}")
        self._session = session
        self._rows = _jvm.integer("the number of rows", math.prod(self.shape[:-1]))

    def _allocate(self, make: Any) -> None:
        sample = _arrays.sample_type(FLOATING[self.dtype])
        self._buffer = self._session.calls.run(
            None, lambda: make(sample, self._rows, self.shape[-1])
        )
        self._close = _jvm.on_release(self, functools.partial(_jvm.call, self._buffer.close))


class DeviceArray(_Buffer):
    """Samples that stay on the device, from `Bank.to_device` or `Bank.device_array`.

    It can be the signal or the `out` of any bank on that device, until its own bank is closed.
    """

    def __init__(self, session: Session, shape: int | Sequence[int], dtype: DTypeLike) -> None:
        super().__init__(session, shape, dtype)
        self._allocate(session.main.deviceBuffer)

    def write(self, values: ArrayLike) -> None:
        """Replaces the samples with those of an array of the same shape."""
        array = _arrays.numbers(values, "the array")
        if array.shape != self.shape:
            raise ValueError(f"the shape must be {self.shape}, not {array.shape}")
        array = np.require(
            array.astype(self.dtype, casting="same_kind", copy=False), None, ["C", "A"]
        )
        self._copy(lambda copies: copies.write(self._view(array), self._buffer))

    def numpy(self) -> Array:
        """Returns a copy on the host."""
        array = np.empty(self.shape, self.dtype)
        self._copy(lambda copies: copies.read(self._buffer, self._view(array)))
        return array

    def _copy(self, work: Callable[[Any], object]) -> None:
        copies = _jvm.java_class("python.BufferCopies")
        kind = ("copy", self._rows, self.shape[-1].bit_length())
        self._session.calls.run(kind, lambda: work(copies), report=False)

    def _view(self, array: Array) -> Any:
        return _arrays.view(array, FLOATING[self.dtype])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a DeviceArray reaches the host only as a copy")
        return np.asarray(self.numpy(), dtype)

    def close(self) -> None:
        """Frees the memory, as dropping the last reference does."""
        self._close()

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self.dtype})"


class PinnedMemory(_Buffer):
    """The base of a pinned NumPy array. Its memory stays valid after the bank is closed."""

    def __init__(self, session: Session, shape: int | Sequence[int], dtype: DTypeLike) -> None:
        super().__init__(session, shape, dtype)
        size = math.prod(self.shape) * self.dtype.itemsize
        if size > _MOST_PINNED_BYTES:
            raise ValueError(f"a pinned array holds less than 2 GiB, not {size} bytes")
        self._allocate(session.main.pinnedBuffer)
        self._first_row = _jvm.call(_jvm.java_class("python.BufferCopies").row, self._buffer, 0)
        self._address = np.asarray(memoryview(self._first_row)).ctypes.data
        PINNED_ADDRESSES.add(self._address)
        _jvm.on_release(self, functools.partial(PINNED_ADDRESSES.discard, self._address))
        self.__array_interface__ = {
            "version": 3,
            "shape": self.shape,
            "typestr": self.dtype.str,
            "data": (self._address, False),
        }


def pinned_buffer(array: Array, session: Session) -> Any:
    """Returns the pinned buffer that an array is the whole of, if the session can use it."""
    base: Any = array.base
    while isinstance(base, np.ndarray):
        base = base.base
    usable = (
        isinstance(base, PinnedMemory)
        and (array.size, array.shape[-1]) == (base._rows * base.shape[-1], base.shape[-1])
        and array.dtype == base.dtype
        and array.flags.c_contiguous
        and not base._session.closed
        and base._session.device == session.device
    )
    return base._buffer if usable else None
