"""The filter bank."""

from __future__ import annotations

import functools
import os
from collections.abc import Hashable, Sequence
from typing import Any, Literal, NamedTuple, NoReturn, overload

import jpype
import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _arrays, _jvm
from ._arrays import FLOATING, Array, Filters
from ._buffers import DeviceArray, PinnedMemory, pinned_buffer
from ._calls import Progress
from ._devices import Device
from ._outputs import Layout, check_out, output_type
from ._repeats import Convolution, Detection, Repeats, frozen, locate
from ._search import Criteria, Hits, Search
from ._session import Session
from ._signals import Signal, SignalReader
from ._streams import ConvolutionStream, SearchStream


class Choice(NamedTuple):
    """How a bank computed a call."""

    method: str
    conv_length: int
    screened: bool


class Bank:
    """Filters on a device, prepared once for any number of signals.

    The options are those of `ols convolve` and `ols detect`, with their defaults.

    Args:
        filters: One filter, an array with one in each row, or a list of filters of any lengths.
        mode: same, full or valid, as in SciPy.
        correlate: Reverse and conjugate the filters.
        post: The step after the convolution: value, derivative, power or magnitude. By default
            `convolve` gives the value, and `detect` searches the power.
        device: An index or part of a name from `devices()`, or gpu, cpu (OpenCL) or jvm.
        past: In mode same, the taps that meet earlier samples. One less than all is causal.
        paired: Take channel i through filter i alone.
        shift: Frequencies to shift the signal down by, before the filters.
        rate: The sample rate, in the units of `shift`.
        decimate: Keep every so many output samples.
        step: The distance between samples, for the derivative.
        post_file: A file with your own step in OpenCL C, in place of `post`.
        precision: single or double. By default it is double if the signal or the filters are.
        method: shared or fft. By default it is the faster.
        conv_length: The FFT size of a segment. By default it is the fastest.
        screen: Let searches first screen in half precision. The hits are the same either way.
        memory_limit: The bytes of device memory that calls may take.
        channel_axis: 0 if each row of a signal is a channel, 1 if each column is.
        signal_format: s16, cs16, cs8 or cu8, if signals are the integers of such a recording.
        progress: Hears what share of each call is done, from 0 to 1.

    Raises:
        ValueError: Here and in any method, for data or options that cannot be used.
        RuntimeError: If Java is missing, the device fails, or the bank is closed.
    """

    def __init__(
        self,
        filters: ArrayLike | Sequence[ArrayLike],
        mode: str = "same",
        correlate: bool = False,
        post: str | None = None,
        device: str | int | None = None,
        *,
        past: int | None = None,
        paired: bool = False,
        shift: ArrayLike | None = None,
        rate: float = 1,
        decimate: int = 1,
        step: float | None = None,
        post_file: str | os.PathLike[str] | None = None,
        precision: str | None = None,
        method: str | None = None,
        conv_length: int | None = None,
        screen: bool = True,
        memory_limit: int | None = None,
        channel_axis: int | None = None,
        signal_format: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._post = "value" if post is None else post.lower()
        self._statistic = "power" if post is None and post_file is None else self._post
        if step is not None and self._post != "derivative":
            raise ValueError("step goes with post='derivative'")
        self._reader = SignalReader(channel_axis, signal_format)
        self._shifted = shift is not None
        self._decimation = _jvm.integer("decimate", decimate)
        taps = Filters(filters)
        self._layout = Layout(taps.has_rows, bool(paired))

        def settings() -> dict[str, Any]:
            """Returns the argument for each method of Java's BankBuilder that is to be called."""
            return {
                "mode": _jvm.constant("Mode", mode),
                "correlate": bool(correlate),
                "device": None if device is None else str(device),
                "past": None if past is None else _jvm.integer("past", past),
                "paired": bool(paired),
                "shift": None if shift is None else _frequencies(shift),
                "rate": float(rate),
                "decimate": self._decimation,
                "step": None if step is None else float(step),
                "postFile": None if post_file is None else _jvm.path(post_file),
                "precision": precision and _jvm.constant("model.Precision", precision),
                "method": method and _jvm.constant("model.Method", method),
                "convLength": conv_length and _jvm.integer("conv_length", conv_length),
                "screen": bool(screen),
                "memoryLimit": memory_limit and _jvm.integer("memory_limit", memory_limit, 64),
            }

        self._session = Session(taps, _jvm.call(settings), self._post, progress)
        self._calls = self._session.calls
        self._output = functools.lru_cache(64)(
            functools.partial(_output, self._session.main, self._layout)
        )
        self._convolutions: Repeats[Convolution] = Repeats()
        self._detections: Repeats[Detection] = Repeats()

    @property
    def device(self) -> Device:
        """The device that the bank runs on."""
        return self._session.device

    @property
    def last_choice(self) -> Choice | None:
        """How the latest call computed its longest filters, if there was a call."""
        choice = _jvm.call(lambda: self._session.latest.lastChoice().orElse(None))
        if choice is None:
            return None
        return Choice(
            str(choice.method().label()), int(choice.convLength()), bool(choice.screened())
        )

    @overload
    def convolve(self, signal: ArrayLike | DeviceArray, out: DeviceArray) -> DeviceArray: ...
    @overload
    def convolve(self, signal: ArrayLike | DeviceArray, out: Array | None = None) -> Array: ...
    def convolve(
        self, signal: ArrayLike | DeviceArray, out: Array | DeviceArray | None = None
    ) -> Array | DeviceArray:
        """Returns the output, in `out` if that is given.

        A signal of one dimension gives a row for each filter: (F, L). Channels give (C, F, L), or
        (C, L) if they are paired or the filter has one dimension. S shifts make F · S rows of F.
        """
        layout, address = locate(signal)
        out_layout, out_address = ("new", 0) if out is None else locate(out)
        key = layout and out_layout and (layout, out_layout)
        repeat = self._convolutions.get(key)
        output = self._calls.repeat(repeat, address, out, out_address) if repeat else None
        return self._convolve(signal, out, key) if output is None else output

    def _convolve(
        self, signal: ArrayLike | DeviceArray, out: Array | DeviceArray | None, key: Hashable
    ) -> Array | DeviceArray:
        given = self._reader.read(signal)
        bank = self._session.bank(self._post)
        shape, dtype = self._output(given.label, given.has_rows, given.channels, given.length)
        target: Array | DeviceArray
        if out is None:
            target = out = np.empty(shape, dtype)
        else:
            check_out(out, shape, dtype)
            direct = isinstance(out, DeviceArray) or _arrays.pitch(out) is not None
            target = out if direct else np.empty(shape, dtype)
            given = given.apart_from(target)

        def views() -> tuple[Any, Any]:
            return self._signal_view(given), self._view(target, FLOATING[dtype])

        self._calls.run(given.kind(), lambda: bank.convolve(*views()))
        if target is not out:
            out[...] = target  # type: ignore[index]
        elif key and given.samples is signal:
            self._convolutions.offer(
                key, lambda: Convolution(self._session, bank, given.kind(), views(), shape, dtype)
            )
        return out

    def detect(
        self,
        signal: ArrayLike | DeviceArray,
        threshold: ArrayLike | None = None,
        peaks: int | None = None,
        top: int | None = None,
        *,
        statistic: str | None = None,
        with_value: bool = False,
        across: int | Literal["all"] | None = None,
        harmonics: int | Sequence[int] | None = None,
        shard: tuple[int, int] | None = None,
    ) -> Hits:
        """Returns the loud samples of the output as records, without storing the output.

        Args:
            signal: One row of samples, or a row for each channel.
            threshold: Keep the samples at or above it. A list has one for each filter, or
                for each count of `harmonics`.
            peaks: Keep a hit only if it is its row's largest within so many samples each way.
            top: Keep so many of the largest hits.
            statistic: power, magnitude or value. By default it is the bank's `post`, or power.
            with_value: Add the fields `re` and `im`: the convolved sample itself.
            across: Widen the neighbourhood of `peaks` to so many rows each way.
            harmonics: Search the sums of so many harmonics. Each count is a search of its own.
            shard: (i, n) does only part i of n, counted from 0.
        """
        layout, address = locate(signal)
        levels = threshold if threshold is None or type(threshold) is float else frozen(threshold)
        key = layout and (
            layout,
            statistic,
            levels,
            peaks,
            top,
            with_value,
            across,
            harmonics,
            shard,
        )
        try:
            repeat = self._detections.get(key)
        except TypeError:  # An option cannot be hashed.
            key = repeat = None
        hits = self._calls.repeat(repeat, address, None, 0) if repeat else None
        if hits is not None:
            return hits
        criteria = Criteria(peaks, top, with_value, across, _tuple(harmonics), _tuple(shard))
        return self._detect(signal, self._search(statistic, threshold, criteria), key)

    def _detect(self, signal: ArrayLike | DeviceArray, search: Search, key: Hashable) -> Hits:
        given = self._reader.read(signal)
        bank = self._session.bank(search.statistic)
        kind = given.kind(), search.kind
        hits = self._calls.run(
            kind,
            lambda: search.records(
                bank.detect(self._signal_view(given), search.java), given.has_rows
            ),
        )
        if key and given.samples is signal:
            self._detections.offer(
                key,
                lambda: Detection(
                    self._session, bank, kind, self._signal_view(given), search, given.has_rows
                ),
            )
        return hits

    def stream(self) -> ConvolutionStream:
        """Returns a `convolve` for a signal that comes in blocks."""
        return ConvolutionStream(
            self._session, self._reader, self._post, self._layout, self._decimation
        )

    def search_stream(
        self,
        threshold: ArrayLike | None = None,
        peaks: int | None = None,
        top: int | None = None,
        *,
        statistic: str | None = None,
        with_value: bool = False,
        across: int | Literal["all"] | None = None,
    ) -> SearchStream:
        """Returns a `detect` for a signal that comes in blocks."""
        search = self._search(statistic, threshold, Criteria(peaks, top, with_value, across))
        return SearchStream(self._session, self._reader, search)

    def pinned_array(self, shape: int | Sequence[int], dtype: DTypeLike = np.float32) -> Array:
        """Returns zeros in host memory that the device reaches at the link's full speed."""
        return np.asarray(PinnedMemory(self._session, shape, dtype))

    def device_array(
        self, shape: int | Sequence[int], dtype: DTypeLike = np.float32
    ) -> DeviceArray:
        """Returns zeros on the device."""
        return DeviceArray(self._session, shape, dtype)

    def to_device(self, signal: ArrayLike) -> DeviceArray:
        """Returns a copy of a signal on the device, with a row for each channel."""
        given = self._reader.read(signal)
        if given.label not in _arrays.DTYPES:
            raise ValueError("signal_format and to_device do not go together; convert to floats")
        array = self.device_array(given.samples.shape, given.samples.dtype)
        array.write(given.samples)
        return array

    def close(self) -> None:
        """Frees all that the bank holds, as dropping the last reference does."""
        self._session.close()

    def __enter__(self) -> Bank:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Bank cannot be pickled; send the filters, and open one in each process")

    def _search(
        self, statistic: str | None, threshold: ArrayLike | None, criteria: Criteria
    ) -> Search:
        chosen = self._statistic if statistic is None else statistic.lower()
        return Search(chosen, self._shifted, threshold, criteria)

    def _signal_view(self, signal: Signal) -> Any:
        return self._view(signal.samples, signal.label, signal.parts)

    def _view(self, samples: Array | DeviceArray, label: str, parts: int = 1) -> Any:
        if isinstance(samples, DeviceArray):
            return samples._buffer
        pinned = None if samples.base is None else pinned_buffer(samples, self._session)
        return _arrays.view(samples, label, parts) if pinned is None else pinned


def _tuple(values: int | Sequence[int] | None) -> tuple[int, ...] | None:
    return None if values is None else tuple(np.ravel(values).tolist())


def _frequencies(shift: ArrayLike) -> Any:
    frequencies = np.atleast_1d(_arrays.numbers(shift, "shift"))
    if frequencies.ndim > 1 or frequencies.size == 0 or frequencies.dtype.kind == "c":
        raise ValueError("shift is a real number, or a list of one or more")
    return jpype.JArray(jpype.JDouble)(frequencies.astype(np.float64))


def _output(
    bank: Any, layout: Layout, label: str, has_rows: bool, channels: int, length: int
) -> tuple[tuple[int, ...], np.dtype[Any]]:
    def ask() -> tuple[tuple[int, ...], np.dtype[Any]]:
        shape = (*layout.axes(bank, has_rows, channels), int(bank.outputLength(length)))
        return shape, output_type(bank, label)

    return _jvm.call(ask)
