"""Signals that come in blocks."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _jvm
from ._arrays import FLOATING, Array
from ._buffers import DeviceArray
from ._outputs import Layout, output_type
from ._search import Hits, Search
from ._session import Session
from ._signals import Signal, SignalReader

T = TypeVar("T")


def _rows(block: Signal) -> Any:
    assert isinstance(block.samples, np.ndarray)
    return _arrays.view(block.samples, block.label, block.parts).list()


class _Stream:
    """Java's stream is opened by the first block, which gives the type and the channels."""

    def __init__(self, session: Session, reader: SignalReader, post: str, *search: Any) -> None:
        self._session = session
        self._reader = reader
        self._bank = session.bank(post)
        self._search_in_java = search
        self._stream: Any = None
        self._has_rows = False
        self._interrupted = False

    def _read(self, block: ArrayLike) -> Signal:
        if isinstance(block, DeviceArray):
            raise TypeError("a stream takes blocks on the host, not a DeviceArray")
        signal = self._reader.read(block, block=self._stream is not None)
        if self._stream is None:
            _jvm.call(self._open, signal)
        return signal

    def _open(self, first: Signal) -> None:
        sample = _arrays.sample_type(first.label)
        self._stream = self._bank.stream(sample, first.channels, *self._search_in_java)
        self._has_rows = first.has_rows

    def _run(self, kind: Hashable, work: Callable[[], T]) -> T:
        if self._stream is None:
            raise ValueError("the signal is empty")
        if self._interrupted:
            raise RuntimeError("the stream has failed or was interrupted; start a new one")
        self._interrupted = True
        try:
            result = self._session.calls.run(kind and (type(self), kind), work)
        except ValueError:
            # Java knows whether a refusal has ended the stream.
            self._interrupted = False
            raise
        self._interrupted = False
        return result


class ConvolutionStream(_Stream):
    """Convolves a signal in blocks of any size, from `Bank.stream`.

    Joined along the last axis, the results are those of one call on the whole signal.
    """

    def __init__(
        self, session: Session, reader: SignalReader, post: str, layout: Layout, decimation: int
    ) -> None:
        super().__init__(session, reader, post)
        self._layout = layout
        self._decimation = decimation

    def _open(self, first: Signal) -> None:
        super()._open(first)
        self._axes = self._layout.axes(self._bank, first.has_rows, first.channels)
        self._dtype = output_type(self._bank, first.label)

    def push(self, block: ArrayLike) -> Array:
        """Returns the output that a block makes known, which may be none."""
        signal = self._read(block)
        room = np.empty((*self._axes, -(-signal.length // self._decimation)), self._dtype)
        count = self._run(
            signal.kind(), lambda: self._stream.push(_rows(signal), self._view(room).list())
        )
        return room[..., :count]

    def finish(self) -> Array:
        """Ends the signal, and returns the rest of the output."""
        return self._run(None, self._rest)

    def _rest(self) -> Array:
        rows = self._stream.finish()
        rest = np.empty((*self._axes, rows.get(0).length()), self._dtype)
        _jvm.java_class("python.BufferCopies").read(rows, self._view(rest))
        return rest

    def _view(self, output: Array) -> Any:
        return _arrays.view(output, FLOATING[self._dtype])


class SearchStream(_Stream):
    """Searches a signal in blocks of any size, from `Bank.search_stream`.

    Together, the results are the hits of one call on the whole signal.
    """

    def __init__(self, session: Session, reader: SignalReader, search: Search) -> None:
        super().__init__(session, reader, search.statistic, search.java)
        self._search = search

    def push(self, block: ArrayLike) -> Hits:
        """Returns the hits that a block settles. Their samples count from the stream's start."""
        signal = self._read(block)
        return self._run(
            (signal.kind(), self._search.kind),
            lambda: self._records(self._stream.push(_rows(signal))),
        )

    def finish(self) -> Hits:
        """Ends the signal, and returns the remaining hits."""
        return self._run(None, lambda: self._records(self._stream.finish()))

    def _records(self, hits: Any) -> Hits:
        return self._search.records(hits, self._has_rows)
