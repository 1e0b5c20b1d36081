"""Starts the JVM or joins the one that runs, finds the library's classes, and translates errors."""

from __future__ import annotations

import functools
import gc
import operator
import os
import threading
import weakref
from collections.abc import Callable
from concurrent import futures
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import jpype
import jpype.config

import overlap_save_runtime

T = TypeVar("T")

_LIBRARIES = ("lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll")
AFTER_FORK = (
    "this process was forked from one that runs Java, which does not survive a fork; "
    "start it with 'spawn', as in multiprocessing.get_context('spawn')"
)
_new_starter = functools.partial(futures.ThreadPoolExecutor, 1, "overlap-save-start")
_starter = _new_starter()
_loading = threading.Lock()
forked = False


def _after_fork() -> None:
    """The child has none of the JVM's threads, so it must not call Java, even to shut it down."""
    global forked, _starter
    _starter = _new_starter()
    forked = jpype.isJVMStarted() or _loading.locked()
    if forked:
        jpype.config.onexit = False
        # JPype follows Python's garbage collections with Java's, which would never end.
        hooks = gc.callbacks
        hooks[:] = [hook for hook in hooks if getattr(hook, "__module__", None) != "_jpype"]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def check_process() -> None:
    if forked:
        raise RuntimeError(AFTER_FORK)


def _start() -> None:
    if jpype.isJVMStarted():
        return
    home = overlap_save_runtime.java().parents[1]
    library = next((home / name for name in _LIBRARIES if (home / name).is_file()), None)
    if jpype.__file__.startswith("/usr/lib/python3/dist-packages/"):
        # Debian's build of JPype does not find its own jar.
        jpype.addClassPath("/usr/share/java/org.jpype.jar")
    try:
        # -Xrs and interrupt=False leave SIGINT and SIGTERM to Python.
        jpype.startJVM(
            "-Xrs",
            "--enable-native-access=ALL-UNNAMED",
            jvmpath=str(library or jpype.getDefaultJVMPath()),
            interrupt=False,
        )
    except (OSError, ValueError) as error:
        raise RuntimeError(f"overlap-save could not start the Java in {home}: {error}") from None
    finally:
        if jpype.isJVMStarted():
            # At exit, the JVM would wait for the thread that started it.
            jpype.JClass("java.lang.Thread").detach()


@functools.cache
def _loader() -> Any:
    """A class loader of our own keeps the jar's libraries apart from those of the user's JVM."""
    jar = overlap_save_runtime.jar()
    # Ctrl-C would leave JPype half started, but it does not reach another thread.
    _starter.submit(_start).result()
    parent = jpype.JClass("java.lang.ClassLoader").getPlatformClassLoader()
    return jpype.JClass("java.net.URLClassLoader")([path(jar).toUri().toURL()], parent)


@functools.cache
def java_class(name: str) -> Any:
    """Returns a class by its name under org.overlapsave."""
    check_process()
    with _loading:
        return jpype.JClass(f"org.overlapsave.{name}", loader=_loader())


def on_release(owner: object, release: Callable[[], object]) -> weakref.finalize[Any, Any]:
    """Runs `release` once, when the result is called or the owner goes, in this process only."""
    finalizer = weakref.finalize(owner, lambda: None if forked else release())
    finalizer.atexit = False  # type: ignore[misc]
    return finalizer


def path(file: str | os.PathLike[str]) -> Any:
    return jpype.JClass("java.io.File")(str(Path(file).absolute())).toPath()


def constant(enum: str, label: str) -> Any:
    """Returns an enum's constant by the name that the commands give it."""
    return java_class("model.Named").parse(java_class(enum).class_, str(label))


def integer(name: str, value: Any, bits: int = 32) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if abs(number) >= 2 ** (bits - 1):
        raise ValueError(f"{name} is out of range: {number}")
    return number


def call(work: Callable[..., T], *arguments: Any) -> T:
    """Runs work that uses Java, and raises Java's exceptions as Python's own."""
    if forked:
        raise RuntimeError(AFTER_FORK)
    try:
        return work(*arguments)
    except jpype.JException as thrown:
        fail(thrown)


def fail(thrown: Any) -> NoReturn:
    """Raises an exception of Java's as Python's own."""
    try:
        raise _translated(thrown)
    except Exception as error:
        error.__context__ = None  # Java's exception could not be pickled.
        raise


def _translated(thrown: Any) -> Exception:
    message = str(thrown.getMessage() or thrown.toString())
    if isinstance(thrown, jpype.JClass("java.lang.IllegalArgumentException")):
        return ValueError(message)
    if isinstance(thrown, jpype.JClass("java.lang.OutOfMemoryError")):
        return MemoryError(f"{message}; give Java more, as in JAVA_TOOL_OPTIONS=-Xmx16g")
    return RuntimeError(message)
