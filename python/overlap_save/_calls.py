"""Runs a bank's calls so that Ctrl-C stops them and progress is heard.

Python handles a signal only on its main thread, and only when that is not in Java. So a call runs
on a worker while its caller waits in Python. That costs more than a small call does, so a kind of
call that was quick the last time runs on the caller's thread.
"""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from concurrent import futures
from time import perf_counter
from typing import Any, Generic, TypeVar

import jpype

from . import _jvm

T = TypeVar("T")
Progress = Callable[[float], object]

_QUICK_SECONDS = 0.1
_POLL_SECONDS = 0.1
# A driver's compiler cannot be stopped. A call that is in it is left to end by itself.
_PATIENCE_SECONDS = 0.5
_WORKERS = futures.ThreadPoolExecutor(256, thread_name_prefix="overlap-save")


class _Task(Generic[T]):
    """Work for a worker. It holds the call's arrays for as long as Java may use them."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._lock = threading.Lock()
        self._thread: Any = None
        self._cancelled = False
        self._work = work

    def run(self) -> T:
        threads = jpype.JClass("java.lang.Thread")
        with self._lock:
            self._thread = threads.currentThread()
            if self._cancelled:
                raise futures.CancelledError
        try:
            return _jvm.call(self._work)
        finally:
            with self._lock:
                self._thread = None
                threads.interrupted()

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            if self._thread is not None:
                self._thread.interrupt()


class Shortcut(ABC, Generic[T]):
    """A call that Java knows in full, but for the addresses of its arrays."""

    def __init__(self, kind: Hashable) -> None:
        self.kind = hash(kind)

    @abstractmethod
    def run(self, address: int, out: Any, out_address: int) -> T | None:
        """Returns None, with nothing done, if these arrays will not do."""


class Calls:
    """The calls of one bank, which take turns."""

    def __init__(self, progress: Progress | None) -> None:
        self.listener = _jvm.java_class("python.LatestProgress")()
        self._progress = progress
        self._turn = threading.RLock()
        self._quick: set[int] = set()  # The hashes of kinds.
        self._unfinished: futures.Future[Any] | None = None

    def run(self, kind: Hashable, work: Callable[[], T], report: bool = True) -> T:
        """Calls of one `kind` take about as long as each other. None is like no other call.

        The work is kept until it has ended, even if its caller has given up.
        """
        _jvm.check_process()
        progress = self._progress if report and kind is not None else None
        with self._turn:
            start = perf_counter()
            # Once the main thread has ended, as in atexit, there are no workers.
            here = hash(kind) in self._quick or not threading.main_thread().is_alive()
            result = _jvm.call(work) if here else self._on_worker(work, progress)
            if perf_counter() - start >= _QUICK_SECONDS:
                self._quick.discard(hash(kind))
            elif kind is not None:
                self._quick.add(hash(kind))
        if progress is not None:
            progress(1.0)
        return result

    def repeat(self, shortcut: Shortcut[T], address: int, out: Any, out_address: int) -> T | None:
        """Runs a quick call in the fewest steps, or returns None if it must go through `run`."""
        if _jvm.forked:
            return None
        with self._turn:
            if shortcut.kind not in self._quick:
                return None
            start = perf_counter()
            try:
                result = shortcut.run(address, out, out_address)
            except jpype.JException as thrown:
                _jvm.fail(thrown)
            if perf_counter() - start >= _QUICK_SECONDS:
                self._quick.discard(shortcut.kind)
        if self._progress is not None and result is not None:
            self._progress(1.0)
        return result

    def _on_worker(self, work: Callable[[], T], progress: Progress | None) -> T:
        self.listener.accept(0.0)
        task = _Task(work)
        future = None
        try:
            future = _WORKERS.submit(task.run)
            while futures.wait([future], _POLL_SECONDS).not_done:
                if progress is not None:
                    progress(float(self.listener.done()))
            return future.result()
        except BaseException:
            task.cancel()
            if future is not None and futures.wait([future], _PATIENCE_SECONDS).not_done:
                self._unfinished = future
                self._quick.clear()
            raise
        finally:
            del future  # An error's traceback holds this frame, and the future holds the error.

    def after_unfinished(self, action: Callable[[], object]) -> None:
        """Runs an action now, or when a call that was given up has ended."""
        if self._unfinished is None:
            action()
        else:
            self._unfinished.add_done_callback(lambda _: action())
