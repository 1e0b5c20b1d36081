"""Times a warm call from Python beside the same call from Java, from host to host.

    python3 src/jmh/python/against_java.py [DEVICE] [--seconds S]

The two take turns in one process and on one bank, each on its own arrays. The times are medians
over the turns, and the extra time is the median of the differences within a turn.
"""

import argparse
import statistics
import time
from collections.abc import Callable

import numpy as np
from workloads import check, noise

from overlap_save import Bank, _arrays, _jvm

SHAPES = [(1, 4096), (1, 2**21), (4096, 256), (4096, 4096)]
TAPS, TOP = 65, 10
TURN_SECONDS = 0.002

Timer = Callable[[int], float]


def timer(call: Callable[[], object]) -> Timer:
    def seconds(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        return time.perf_counter() - start

    return seconds


def turns(java: Timer, python: Timer, seconds: float) -> list[tuple[float, float]]:
    """Returns the seconds for a call in each turn, for Java and for Python."""
    calls = max(1, round(TURN_SECONDS / java(1)))
    times: list[tuple[float, float]] = []
    end = time.perf_counter() + seconds
    while time.perf_counter() < end or len(times) < 5:
        first, second, third, fourth = java(calls), python(calls), python(calls), java(calls)
        times.append(((first + fourth) / 2 / calls, (second + third) / 2 / calls))
    return times


def measure(device: str | None, channels: int, length: int, seconds: float) -> None:
    signal, taps = noise(np.float32, channels, length), noise(np.float32, TAPS)
    with Bank(taps, device=device, channel_axis=0) as bank:
        output, from_java = np.zeros_like(signal), np.zeros_like(signal)
        caller = _jvm.java_class("bench.python.JavaCaller")(
            bank._session.main, _arrays.view(signal, "f32")
        )
        rows = {
            "convolve": (caller.convolve, timer(lambda: bank.convolve(signal, output))),
            "detect": (
                lambda calls: caller.detect(calls, TOP),
                timer(lambda: bank.detect(signal, top=TOP, statistic="value")),
            ),
        }
        for name, (java, python) in rows.items():
            java(1), python(1), turns(java, python, seconds / 2)
            times = 1e6 * np.array(turns(java, python, seconds))
            caller.copyOutput(_arrays.view(from_java, "f32"))
            for result in (output, from_java):
                check(result[-1], np.convolve(signal[-1].astype(float), taps, "same"))
            hits = bank.detect(signal, top=TOP, statistic="value")
            check(np.sort(hits.value), np.sort(np.partition(output, -TOP, None)[-TOP:]))
            java_us, python_us = np.median(times, axis=0)
            extra = statistics.median(times[:, 1] - times[:, 0])
            figures = f"{java_us:.0f},{python_us:.0f},{extra:.0f},{100 * extra / java_us:.1f}"
            print(f"{name},{channels},{length},{figures},{bank.device.name}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", nargs="?")
    parser.add_argument("--seconds", type=float, default=2, help="the time to spend on a row")
    arguments = parser.parse_args()
    print("call,channels,samples,java_us,python_us,extra_us,extra_percent,device")
    for channels, length in SHAPES:
        measure(arguments.device, channels, length, arguments.seconds)


if __name__ == "__main__":
    main()
