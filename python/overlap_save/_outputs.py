"""The shape of a bank's output, and the arrays that take it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from . import _arrays
from ._arrays import DTYPES, Array
from ._buffers import DeviceArray


class Layout(NamedTuple):
    """How a bank's rows of output are spread over axes."""

    filter_axis: bool
    paired: bool

    def axes(self, bank: Any, has_rows: bool, channels: int) -> tuple[int, ...]:
        """Returns all of the output's shape but its length."""
        each = int(bank.outputRows(channels)) // channels
        if not has_rows:
            return (each,)
        return (
            (channels, each) if each > 1 or (self.filter_axis and not self.paired) else (channels,)
        )


def output_type(bank: Any, signal_label: str) -> np.dtype[Any]:
    return DTYPES[str(bank.outputType(_arrays.sample_type(signal_label)).label())]


def check_out(out: Array | DeviceArray, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
    if isinstance(out, np.ma.MaskedArray) or not isinstance(out, (np.ndarray, DeviceArray)):
        raise TypeError(f"out must be a plain array or a DeviceArray, not {type(out).__name__}")
    if out.shape != shape or out.dtype != dtype:
        raise ValueError(
            f"out must have shape {shape} and type {dtype}, not {out.shape} and {out.dtype}"
        )
    if isinstance(out, np.ndarray) and not out.flags.writeable:
        raise ValueError("out is read-only")
