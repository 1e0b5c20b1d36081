"""A search's options, and its hits as records."""

from __future__ import annotations

import functools
import math
from collections.abc import Hashable
from typing import Any, NamedTuple

import jpype
import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _jvm

Hits = np.recarray[Any, np.dtype[np.void]]

# The types of the fields that are not doubles, as in Java's Hit.
_INTEGERS = {"channel": np.int32, "harmonics": np.int32, "filter": np.int32, "sample": np.int64}


class Criteria(NamedTuple):
    """The arguments of `detect` that say what a hit is, apart from the threshold."""

    peaks: int | None
    top: int | None
    with_value: bool
    across: int | str | None
    harmonics: tuple[int, ...] | None = None
    shard: tuple[int, ...] | None = None


class Search:
    """A search in Java, and the columns of its hits."""

    def __init__(
        self, statistic: str, shifted: bool, threshold: ArrayLike | None, criteria: Criteria
    ) -> None:
        if threshold is None and criteria.peaks is None and criteria.top is None:
            raise ValueError("say what a hit is: give threshold, top or peaks")
        levels = _arrays.numbers(-np.inf if threshold is None else threshold, "the threshold")
        if levels.ndim > 1 or levels.dtype.kind == "c":
            raise ValueError("the threshold is a real number, or a list of them")
        thresholds = levels.astype(np.float64).reshape(-1)
        self.statistic = statistic
        self.java = _jvm.call(_in_java, thresholds.tobytes(), criteria)
        # Searches of one kind take about as long as each other. A low threshold makes work.
        lowest = min(thresholds.tolist(), default=0)
        self.kind: Hashable = (statistic, criteria, lowest > 0, math.frexp(lowest)[1])
        self._columns = (
            *([] if criteria.harmonics is None else ["harmonics"]),
            "filter",
            *(["shift"] if shifted else []),
            "sample",
            "value",
            *(["re", "im"] if criteria.with_value else []),
        )

    def record_type(self, has_channels: bool) -> tuple[np.dtype[Any], Any]:
        """Returns the type of a record, and the Java object that fills such records."""
        names = ("channel", *self._columns) if has_channels else self._columns
        return _record_type(names, self.statistic)

    def records(self, hits: Any, has_channels: bool) -> Hits:
        dtype, packer = self.record_type(has_channels)
        records = np.empty(hits.size(), dtype)
        if len(records):
            packer.write(hits, _arrays.record_view(records))
        return records.view(np.recarray)


@functools.lru_cache(8)
def _in_java(thresholds: bytes, criteria: Criteria) -> Any:
    peaks, top, with_value, across, harmonics, shard = criteria
    levels = jpype.JArray(jpype.JDouble)(np.frombuffer(thresholds, np.float64))
    search = _jvm.java_class("Search").atLeast(levels)
    if peaks is not None:
        search = search.peaks(_jvm.integer("peaks", peaks))
    if top is not None:
        search = search.top(_jvm.integer("top", top))
    if across == "all":
        search = search.acrossAll()
    elif across is not None:
        search = search.across(_jvm.integer("across, unless it is 'all',", across))
    if harmonics is not None:
        counts = [_jvm.integer("a count of harmonics", count) for count in harmonics]
        search = search.harmonics(jpype.JArray(jpype.JInt)(counts))
    if shard is not None:
        if len(shard) != 2:
            raise ValueError(f"shard is a pair, the part and the number of parts, not {shard}")
        search = search.shard(*(_jvm.integer("each half of shard", half) for half in shard))
    return search.withValue() if with_value else search


@functools.cache
def _record_type(names: tuple[str, ...], statistic: str) -> tuple[np.dtype[Any], Any]:
    # The field `value` also answers to the statistic's name, which is the command's heading.
    titles = [statistic if name == "value" != statistic else None for name in names]
    formats = [_INTEGERS.get(name, np.float64) for name in names]
    fields: Any = {"names": names, "formats": formats, "titles": titles}
    return np.dtype((np.record, fields)), _jvm.java_class("python.HitRecords")(*names)
