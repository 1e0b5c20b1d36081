"""A stand-in for scipy.signal.oaconvolve."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _jvm
from ._arrays import Array
from ._bank import Bank


class _Kept(NamedTuple):
    options: tuple[Any, ...]
    filters: Array
    bank: Bank


_kept: _Kept | None = None


def oaconvolve(
    in1: ArrayLike,
    in2: ArrayLike,
    mode: str = "full",
    axes: int | Sequence[int] | None = None,
    *,
    device: str | int | None = None,
) -> Array:
    """Convolves two arrays along one axis, and broadcasts the others, as SciPy's function does.

    The array that is shorter along that axis is the filters. Their bank is kept, so the next call
    with the same filters is faster.
    """
    first, second = _arrays.numbers(in1, "in1"), _arrays.numbers(in2, "in2")
    if mode not in ("full", "same", "valid"):
        raise ValueError(f"mode is full, same or valid, not {mode!r}")
    if first.ndim != second.ndim:
        raise ValueError(f"in1 has {first.ndim} dimensions and in2 has {second.ndim}")
    if first.size == 0 or second.size == 0:
        return np.array([])
    if first.ndim == 0:
        return oaconvolve(first[None], second[None], device=device).reshape(())
    axis = _axis(first.shape, second.shape, axes)
    swapped = first.shape[axis] < second.shape[axis]
    signal, filters = (second, first) if swapped else (first, second)
    output = _convolve(
        np.moveaxis(_as_scipy_reads(signal), axis, -1),
        np.moveaxis(_as_scipy_reads(filters), axis, -1),
        "full" if swapped and mode == "same" else mode,
        device,
    )
    output = np.moveaxis(output, -1, axis)
    if mode == "same" and output.shape != first.shape:
        # SciPy cuts every axis to that of in1, the broadcast ones too.
        starts = [(have - want) // 2 for have, want in zip(output.shape, first.shape)]
        return output[tuple(slice(at, at + n) for at, n in zip(starts, first.shape))].copy()
    return output


def _as_scipy_reads(array: Array) -> Array:
    return array if array.dtype.kind in "fc" else array.astype(np.float64)


def _axis(first: tuple[int, ...], second: tuple[int, ...], axes: int | Sequence[int] | None) -> int:
    """Returns the one axis to convolve along. Where either length is 1, that is broadcasting."""
    count = len(first)
    given = range(count) if axes is None else np.atleast_1d(axes).tolist()
    listed = {axis % count for axis in given if -count <= _jvm.integer("an axis", axis) < count}
    if not listed or len(listed) < len(given):
        raise ValueError(f"axes must be distinct axes of arrays of {count} dimensions, not {axes}")
    long = [axis for axis in range(count) if min(first[axis], second[axis]) > 1]
    if any(first[axis] != second[axis] for axis in long if axis not in listed):
        raise ValueError(f"incompatible shapes for in1 and in2: {first} and {second}")
    convolved = sorted(listed.intersection(long))
    if len(convolved) > 1:
        raise ValueError(
            f"this oaconvolve runs along one axis, but shapes {first} and {second} would be "
            f"convolved along axes {convolved}; name one in axes, or use SciPy's"
        )
    return convolved[0] if convolved else max(listed, key=lambda a: max(first[a], second[a]))


def _convolve(signal: Array, filters: Array, mode: str, device: str | int | None) -> Array:
    """Convolves along the last axis. The others become channels, filters, or pairs of the two."""
    outer = np.broadcast_shapes(signal.shape[:-1], filters.shape[:-1])
    paired = any(min(sizes) > 1 for sizes in zip(signal.shape[:-1], filters.shape[:-1]))
    if paired:
        signal = np.broadcast_to(signal, (*outer, signal.shape[-1]))
        filters = np.broadcast_to(filters, (*outer, filters.shape[-1]))
    bank = _bank(filters.reshape(-1, filters.shape[-1]), mode, paired, device)
    output = bank.convolve(signal.reshape(math.prod(signal.shape[:-1]), -1))
    if not paired:
        # Each of the signal's axes moves beside the filters' own. One of the two has length 1.
        count = len(outer)
        order = [axis + side * count for axis in range(count) for side in (0, 1)]
        output = output.reshape(*signal.shape[:-1], *filters.shape[:-1], -1).transpose(*order, -1)
    return output.reshape(*outer, -1)


def _bank(filters: Array, mode: str, paired: bool, device: str | int | None) -> Bank:
    global _kept
    options = (mode, paired, device, filters.dtype)
    kept = _kept
    if kept is None or kept.options != options or not np.array_equal(kept.filters, filters):
        kept = _kept = None  # The old bank's memory is freed before the new one takes its own.
        bank = Bank(filters, mode, device=device, paired=paired, channel_axis=0)
        kept = _kept = _Kept(options, filters.copy(), bank)
    return kept.bank
