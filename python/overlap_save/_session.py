"""The Java objects behind a `Bank`."""

from __future__ import annotations

import functools
import weakref
from typing import Any

from . import _devices, _jvm
from ._arrays import Filters
from ._calls import Calls, Progress


class Session:
    """Owns the library's banks, and closes them when nothing uses it any more.

    A bank in Java has one step after the convolution, while `convolve` and `detect` have different
    defaults for it. So there is a bank for each step in use, and they share the filters.
    """

    def __init__(
        self,
        filters: Filters,
        settings: dict[str, Any],
        post: str,
        progress: Progress | None,
    ) -> None:
        self.calls = Calls(progress)
        self._filters = weakref.ref(filters)  # Closing lets go of them.
        self._settings = settings
        self._banks: dict[str, Any] = {}
        self.close = _jvm.on_release(
            self, functools.partial(_close, self._banks, filters, self.calls)
        )
        self.main = self.latest = self.bank(post)
        self.device = _devices.described(self.main.device())

    @property
    def closed(self) -> bool:
        return not self.close.alive

    def bank(self, post: str) -> Any:
        """Returns the bank with this step."""
        _jvm.check_process()
        if post not in self._banks:
            self.calls.run(None, lambda: self._open(post))
        self.latest = self._banks[post]
        return self.latest

    def _open(self, post: str) -> None:
        filters = self._filters()
        if filters is None or self.closed:
            raise RuntimeError("the filter bank is closed")
        builder = _jvm.java_class("FilterBank").of(filters.source())
        for name, value in self._settings.items():
            if value is not None:
                getattr(builder, name)(value)
        builder.post(_jvm.constant("model.Post", post)).progress(self.calls.listener)
        bank = builder.open()
        # Meanwhile, another thread may have opened the same bank, or closed them all.
        if self._banks.setdefault(post, bank) is not bank or self.closed:
            bank.close()


def _close(banks: dict[str, Any], filters: Filters, calls: Calls) -> None:
    def close_all(kept_until_closed: Filters = filters) -> None:
        for bank in list(banks.values()):
            _jvm.call(bank.close)

    calls.after_unfinished(close_all)
