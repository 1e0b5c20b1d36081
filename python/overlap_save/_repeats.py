"""Shortcuts for a call that differs from an earlier one only in where its arrays lie.

A call of a few milliseconds empties the processor's caches. Each NumPy function and each step into
Java then takes tens of microseconds, so a repeated call is not checked and described again. It goes
to Java once, with the addresses alone.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from . import _arrays, _jvm
from ._arrays import Array
from ._buffers import PINNED_ADDRESSES
from ._search import Hits, Search
from ._session import Session

T = TypeVar("T")

_MOST_KEPT = 64
_FEW_HITS = 2048
_ELSEWHERE = None, 0


def locate(array: Any) -> tuple[Hashable, int]:
    """Returns all that describes a plain array but its address, or else None, and the address."""
    if type(array) is not np.ndarray:
        return _ELSEWHERE
    facts = array.__array_interface__
    address, read_only = facts["data"]
    if address in PINNED_ADDRESSES:
        return _ELSEWHERE
    return (facts["typestr"], facts["shape"], facts["strides"], read_only), address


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


class Convolution:
    """A convolution from one plain array to another."""

    def __init__(
        self,
        bank: Any,
        kind: Hashable,
        signal: Any,
        output: Any,
        shape: tuple[int, ...],
        dtype: np.dtype[Any],
    ) -> None:
        self._bank = bank
        self._kind = kind
        self._in_java = _jvm.java_class("python.RepeatedConvolution")(bank, signal, output).run
        self._shape, self._dtype = shape, dtype

    def run(
        self, session: Session, signal: object, address: int, out: Any, out_address: int
    ) -> Array | None:
        """Returns the output, or None if the call must go the long way."""
        if out is None:
            out = np.empty(self._shape, self._dtype)
            out_address = out.__array_interface__["data"][0]
        session.latest = self._bank

        # A call that is given up holds its arrays until it has ended.
        def work(held: object = (signal, out)) -> Any:
            return self._in_java(address, out_address)

        return out if session.calls.run(self._kind, work) else None


class Detection:
    """A search of a plain array."""

    def __init__(
        self, bank: Any, kind: Hashable, signal: Any, search: Search, has_rows: bool
    ) -> None:
        self._bank = bank
        self._kind = kind
        self._search = search
        self._has_rows = has_rows
        self._dtype, packer = search.record_type(has_rows)
        self._size = self._dtype.itemsize
        self._room = bytearray(_FEW_HITS * self._size)
        room = _arrays.record_view(np.frombuffer(self._room, self._dtype))
        self._java = _jvm.java_class("python.RepeatedSearch")(
            bank, signal, search.java, packer, room
        )
        self._in_java = self._java.run

    def run(self, session: Session, signal: object, address: int) -> Hits | None:
        """Returns the hits, or None if the call must go the long way."""
        session.latest = self._bank

        def work(held: object = signal) -> Hits | None:
            count = self._in_java(address)
            if count < 0:
                return None
            if count > _FEW_HITS:
                return self._search.records(self._java.takeSurplus(), self._has_rows)
            records = self._room[: count * self._size]
            return np.ndarray.__new__(np.recarray, count, self._dtype, records)

        return session.calls.run(self._kind, work)
