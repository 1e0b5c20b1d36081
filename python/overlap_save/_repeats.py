"""Shortcuts for a call that differs from an earlier one only in where its arrays lie.

A call of a few milliseconds empties the processor's caches. Each NumPy function and each step into
Java then takes tens of microseconds, so a repeated call is not checked and described again. It goes
to Java once, with the addresses alone.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import jpype.nio
import numpy as np
from numpy import ndarray, recarray  # Python finds a name of NumPy's slowly each time.

from . import _arrays, _jvm
from ._arrays import Array
from ._buffers import PINNED_ADDRESSES
from ._calls import Shortcut
from ._search import Hits, Search
from ._session import Session

T = TypeVar("T")

_MOST_KEPT = 64
_FEW_HITS = 2048
_ELSEWHERE = None, 0

# NumPy's C API has an array's address in the word after the object's header, and reading it there
# is several times as quick as asking for it. Word n of this view follows a header at word n.
_WORD_SHIFT = ctypes.sizeof(ctypes.c_void_p).bit_length() - 1
_AFTER_HEADER = (
    memoryview((ctypes.c_byte * (sys.maxsize // 2 + 1)).from_address(object.__basicsize__))
    .cast("B")
    .cast("P")
)


def locate(array: Any) -> tuple[Hashable, int]:
    """Returns the type and layout of a plain array, or else None, and its address."""
    if type(array) is not ndarray:
        return _ELSEWHERE
    address = _AFTER_HEADER[id(array) >> _WORD_SHIFT]
    if PINNED_ADDRESSES and address in PINNED_ADDRESSES:
        return _ELSEWHERE
    return (array.dtype, array.shape, array.strides), address


def frozen(threshold: Any) -> Any:
    """Returns a threshold's present value as part of a key."""
    if type(threshold) is np.ndarray:
        return threshold.dtype, threshold.shape, threshold.tobytes()
    return tuple(threshold) if type(threshold) is list else threshold


class Repeats(dict[Hashable, T | None]):
    """Shortcuts, by all that their calls have in common."""

    def offer(self, key: Hashable, make: Callable[[], T]) -> None:
        """Makes a shortcut when a call is seen for the second time."""
        if len(self) >= _MOST_KEPT:
            self.clear()
        self[key] = _jvm.call(make) if key in self else None


class Convolution(Shortcut[Array]):
    """A convolution from one plain array to another."""

    def __init__(
        self,
        session: Session,
        bank: Any,
        kind: Hashable,
        views: tuple[Any, Any],
        shape: tuple[int, ...],
        dtype: np.dtype[Any],
    ) -> None:
        super().__init__(kind)
        self._session, self._bank = session, bank
        self._in_java = _jvm.java_class("python.RepeatedConvolution")(bank, *views).run
        self._shape, self._dtype = shape, dtype

    def run(self, address: int, out: Any, out_address: int) -> Array | None:
        if out is None:
            out = np.empty(self._shape, self._dtype)
            _, out_address = locate(out)
        elif not out.flags.writeable:
            return None
        self._session.latest = self._bank
        return out if self._in_java(address, out_address) else None


class _Records(np.ndarray[Any, Any]):
    """Becomes a record array once it is made, which skips the slow constructor of those."""


class Detection(Shortcut[Hits]):
    """A search of a plain array."""

    def __init__(
        self,
        session: Session,
        bank: Any,
        kind: Hashable,
        signal: Any,
        search: Search,
        has_rows: bool,
    ) -> None:
        super().__init__(kind)
        self._session, self._bank = session, bank
        self._search = search
        self._has_rows = has_rows
        self._dtype, packer = search.record_type(has_rows)
        self._size = self._dtype.itemsize
        self._room = bytearray(_FEW_HITS * self._size)
        room = _arrays.record_view(np.frombuffer(self._room, self._dtype))
        # JPype is slow to return a value.
        self._count = memoryview(bytearray(4)).cast("i")
        self._java = _jvm.java_class("python.RepeatedSearch")(
            bank,
            signal,
            search.java,
            packer,
            room,
            jpype.nio.convertToDirectBuffer(self._count.obj),
        )
        self._in_java = self._java.run

    def run(self, address: int, out: Any, out_address: int) -> Hits | None:
        self._session.latest = self._bank
        self._in_java(address)
        count = self._count[0]
        if count < 0:
            return None
        if count > _FEW_HITS:
            return self._search.records(self._java.takeSurplus(), self._has_rows)
        hits: Any = _Records(count, self._dtype, self._room[: count * self._size])
        hits.__class__ = recarray
        return hits  # type: ignore[no-any-return]
