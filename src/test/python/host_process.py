"""Uses OpenCL from Python, then prints the signals that still reach Python's handlers."""

import ctypes
import os
import signal

import jpype


def variable(name):
    getenv = ctypes.CDLL(None).getenv
    getenv.restype = ctypes.c_char_p
    return getenv(name)


signals = [signal.SIGINT, signal.SIGTERM]
for each in signals:
    signal.signal(each, lambda number, _: print(signal.Signals(number).name))
cache = variable(b"POCL_CACHE_DIR")

# Debian's build of JPype does not find its own jar.
jars = [os.environ["OLS_JAR"], "/usr/share/java/org.jpype.jar"]
jpype.startJVM("-Xrs", classpath=jars, interrupt=False)
main = jpype.JClass("org.overlapsave.cli.Main")
quiet = jpype.JClass("java.io.PrintWriter")(jpype.JClass("java.io.StringWriter")())
check = "check --device cpu --variant r2r --conv-length 256 --precision single"
assert main.commandLine().setOut(quiet).execute(*check.split()) == 0

assert variable(b"POCL_CACHE_DIR") == cache
for name in ["uniqueLibraryNames", "jna.tmpdir"]:
    assert jpype.JClass("java.lang.System").getProperty(name) is None
for each in signals:
    signal.raise_signal(each)
