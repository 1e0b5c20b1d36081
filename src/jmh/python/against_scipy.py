"""Times the package's oaconvolve beside SciPy's on the same cores, for signals of many lengths.

    python3 src/jmh/python/against_scipy.py [DEVICE] [--powers 21 ...] [--filters 32 ...]

SciPy gets the fastest of three ways: the same call on one core or on all, or a thread for each
core that takes filter after filter. The ways take turns, and each figure is a way's best call.
Every call allocates its output. The first call, which builds the kernels, is given apart.
"""

import argparse
import itertools
import os
import timeit
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import scipy.fft
import scipy.signal
from workloads import check, noise

import overlap_save

TAPS = 257
CORES = len(os.sched_getaffinity(0))
POOL = ThreadPoolExecutor(CORES)


def measure(device: str | None, dtype: type, filters: int, length: int, turns: int) -> str:
    signal, bank = noise(dtype, 1, length), noise(dtype, filters, TAPS)

    def ours() -> np.ndarray:
        return overlap_save.oaconvolve(signal, bank, axes=1, device=device)

    def one_core() -> np.ndarray:
        return scipy.signal.oaconvolve(signal, bank, axes=1)

    def all_cores() -> np.ndarray:
        with scipy.fft.set_workers(CORES):
            return one_core()

    def filter_by_filter() -> list[np.ndarray]:
        return list(POOL.map(lambda taps: scipy.signal.oaconvolve(signal[0], taps), bank))

    first = timeit.timeit(ours, number=1)
    for row, expected in zip(ours(), filter_by_filter(), strict=True):
        check(row, expected)
    ways = (ours, one_core, all_cores, filter_by_filter)
    calls = max(1, min(200, 2**22 // (filters * length)))
    times = [
        [min(timeit.repeat(way, number=1, repeat=calls)) for way in ways] for _ in range(turns)
    ]
    our_ms, *scipy_ms = 1e3 * np.min(times, axis=0)
    figures = f"{1e3 * first:.1f},{our_ms:.3f},{min(scipy_ms):.3f},{min(scipy_ms) / our_ms:.2f}"
    return f"{np.dtype(dtype)},{filters},{length},{figures}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", nargs="?")
    parser.add_argument("--powers", type=int, nargs="+", default=[21, 18, 16, 14, 12, 10, 9])
    parser.add_argument("--filters", type=int, nargs="+", default=[32, 1])
    parser.add_argument("--turns", type=int, default=4)
    arguments = parser.parse_args()
    with overlap_save.Bank([1], device=arguments.device) as probe:
        print(f"# {probe.device.name}, {CORES} cores, SciPy {scipy.__version__}, {TAPS} taps")
    print("type,filters,samples,first_ms,ours_ms,scipy_ms,speedup")
    jobs = itertools.product((np.float32, np.complex64), arguments.filters, arguments.powers)
    for dtype, filters, power in jobs:
        print(measure(arguments.device, dtype, filters, 2**power, arguments.turns), flush=True)


if __name__ == "__main__":
    main()
