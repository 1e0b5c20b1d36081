"""Reads what the user gives as a signal."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._arrays import ENCODINGS, FLOATING, Array
from ._buffers import DeviceArray

# A tall array with up to this many columns is more likely to have its channels in them.
_MOST_AMBIGUOUS_COLUMNS = 31


class Signal(NamedTuple):
    """Samples that Java can use where they lie, in one row or with a row for each channel."""

    samples: Array | DeviceArray
    label: str
    parts: int
    has_rows: bool
    channels: int
    length: int

    def kind(self) -> Hashable:
        """Signals of one kind take about as long as each other."""
        return self.label, self.channels, self.length.bit_length()

    def apart_from(self, output: Array | DeviceArray) -> Signal:
        """Returns this signal, or a copy of it if writing the output might change it."""
        if isinstance(self.samples, DeviceArray) or isinstance(output, DeviceArray):
            return self
        if np.may_share_memory(self.samples, output):
            return self._replace(samples=self.samples.copy())
        return self


class SignalReader:
    """The options of a bank that say how an array holds a signal."""

    def __init__(self, channel_axis: int | None, signal_format: str | None) -> None:
        if channel_axis not in (None, 0, 1):
            raise ValueError(f"channel_axis is 0 or 1, not {channel_axis!r}")
        self._axis = channel_axis
        self._format = None if signal_format is None else signal_format.lower()
        if self._format not in (None, *ENCODINGS):
            raise ValueError(
                f"signal_format is one of {', '.join(ENCODINGS)}, not {signal_format!r}; "
                "floating-point arrays need none"
            )

    def read(self, values: ArrayLike | DeviceArray, block: bool = False) -> Signal:
        """A stream's `block` may well be shorter than it has channels."""
        if isinstance(values, DeviceArray):
            shape = values.shape
            label = FLOATING[values.dtype]
            return Signal(values, label, 1, len(shape) > 1, values._rows, shape[-1])
        array = _arrays.numbers(values, "the signal")
        if array.ndim not in (1, 2):
            raise ValueError(f"a signal has one or two dimensions, but the shape is {array.shape}")
        if self._format is None:
            dtype = array.dtype if array.dtype in FLOATING else _arrays.floating(array.dtype)
            label, parts = FLOATING[dtype], 1
        else:
            label, (dtype, parts) = self._format, ENCODINGS[self._format]
            if array.dtype.newbyteorder("=") != dtype:
                raise TypeError(f"{label} samples come in an array of {dtype}, not {array.dtype}")
        if array.ndim == 2:
            array = self._by_channel(array, parts, block)
        if array.shape[-1] % parts:
            raise ValueError(f"{label} samples are pairs, but there are {array.shape[-1]} numbers")
        pitch = _arrays.pitch(array)
        if array.dtype != dtype or pitch is None or pitch % parts:
            array = np.array(array, dtype, order="C")
        channels = len(array) if array.ndim == 2 else 1
        return Signal(array, label, parts, array.ndim == 2, channels, array.shape[-1] // parts)

    def _by_channel(self, array: Array, parts: int, block: bool) -> Array:
        rows, columns = array.shape
        if self._axis == 1:
            if columns % parts:
                raise ValueError(f"a channel takes two columns, I and Q, but there are {columns}")
            pairs = array.reshape(rows, columns // parts, parts).swapaxes(0, 1)
            return pairs.reshape(columns // parts, rows * parts)
        tall = 0 < columns < rows and columns <= _MOST_AMBIGUOUS_COLUMNS
        if self._axis is None and tall and not block:
            raise ValueError(
                f"a signal of shape {array.shape} is ambiguous; give the bank channel_axis=1 "
                "if each column is a channel, or channel_axis=0 if each row is"
            )
        return array
