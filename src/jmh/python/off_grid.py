"""Times the package for the Java class OffGrid, which starts this script and checks its answers.

Each line of input is a job, split by tabs: the seconds and the least number of calls to spend on
it, then the arguments of `ols convolve` or `ols detect`. The script loads the files, times the call
from array to array, and writes the command's output. It answers with a line of milliseconds: the
median of the later half of the calls.
"""

import argparse
import functools
import statistics
import sys
import time
from pathlib import Path

import numpy as np

from overlap_save import Bank
from overlap_save._arrays import DTYPES, ENCODINGS


def parse(line: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("seconds", type=float)
    parser.add_argument("least_calls", type=int)
    parser.add_argument("command")
    for file in ("signal", "filters"):
        parser.add_argument(file, type=Path)
    parser.add_argument("output", nargs="?")
    for option in ("--channels", "--decimate"):
        parser.add_argument(option, type=int)
    for option in ("--mode", "--post", "--device", "--threshold", "--out"):
        parser.add_argument(option)
    return parser.parse_intermixed_args(line.rstrip("\n").split("\t"))


def milliseconds(job: argparse.Namespace) -> float:
    label = job.signal.suffix[1:]
    dtype, parts = ENCODINGS.get(label) or (DTYPES[label], 1)
    frames = np.fromfile(job.signal, dtype).reshape(-1, job.channels, parts)
    signal = np.ascontiguousarray(frames.swapaxes(0, 1)).reshape(job.channels, -1)
    with np.load(job.filters) as archive:
        filters = list(archive.values())
    with Bank(
        filters,
        job.mode,
        post=job.post,
        device=job.device,
        decimate=job.decimate,
        channel_axis=0,
        signal_format=label if label in ENCODINGS else None,
    ) as bank:
        if job.command == "convolve":
            call = functools.partial(bank.convolve, signal, bank.convolve(signal))
        else:
            call = functools.partial(bank.detect, signal, np.array(job.threshold.split(","), float))
        times: list[float] = []
        end = time.perf_counter() + job.seconds
        while len(times) < job.least_calls or time.perf_counter() < end:
            start = time.perf_counter()
            result = call()
            times.append(time.perf_counter() - start)
    if job.command == "convolve":
        result.tofile(job.output)
    else:
        header = "channel,filter,sample,power"
        np.savetxt(job.out, result, "%d,%d,%d,%.17g", header=header, comments="")
    return 1e3 * statistics.median_high(times[len(times) // 2 :])


if __name__ == "__main__":
    for request in sys.stdin:
        print(milliseconds(parse(request)), flush=True)
