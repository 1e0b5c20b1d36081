"""Times `ols convolve` on cu8 from a pipe to a pipe, beside scipy.signal.upfirdn in memory.

    python3 src/jmh/python/pipe_against_scipy.py bin/ols [--samples 1e10] [--device cpu]

The job has 255 real taps and keeps every 16th output. The stream repeats one period of noise, so
the output repeats too, and every sample of it is held against SciPy's. Our time runs from the start
of the process to its end. SciPy's is its best on one period, already converted to complex64, alone
or with the period cut into a piece for each core. Memory is the command's resident size, from
Linux's /proc, after each tenth of the output.
"""

import argparse
import os
import subprocess
import tempfile
import time
import timeit
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

import numpy as np
from scipy.signal import firwin, upfirdn

TAPS, DECIMATION, PERIOD = 255, 16, 2**24
OUTPUT_PERIOD = PERIOD // DECIMATION
CORES = len(os.sched_getaffinity(0))


def scipy_rate(taps: np.ndarray, signal: np.ndarray) -> float:
    def alone() -> None:
        upfirdn(taps, signal, down=DECIMATION)

    def in_pieces() -> None:
        with ThreadPoolExecutor(CORES) as pool:
            pieces = np.array_split(signal, CORES)
            list(pool.map(lambda piece: upfirdn(taps, piece, down=DECIMATION), pieces))

    return PERIOD / min(min(timeit.repeat(way, number=1, repeat=3)) for way in (alone, in_pieces))


def feed(pipe: IO[bytes], period: bytes, periods: int) -> None:
    with pipe:
        for _ in range(periods):
            pipe.write(period)


def resident_mb(pid: int) -> int:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") >> 20


def require_close(output: bytes, expected: np.ndarray) -> None:
    actual = np.frombuffer(output, np.complex64)
    if actual.shape != expected.shape:
        raise SystemExit(f"{len(actual)} samples came, not {len(expected)}")
    if not np.abs((actual - expected).view(np.float32)).max() < 1e-5:
        raise SystemExit("the output differs from SciPy's")


def run(
    command: list[str], period: bytes, periods: int, twice: np.ndarray
) -> tuple[float, list[int]]:
    """Returns the seconds and the resident sizes. `twice` is the output for two periods."""
    first, later, tail = np.split(twice, [OUTPUT_PERIOD, 2 * OUTPUT_PERIOD])
    sizes = []
    start = time.perf_counter()
    with (
        ThreadPoolExecutor(1) as pool,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
    ):
        assert process.stdin and process.stdout
        pool.submit(feed, process.stdin, period, periods)
        try:
            for done in range(periods):
                require_close(process.stdout.read(first.nbytes), later if done else first)
                if 10 * (done + 1) // periods > 10 * done // periods and done + 2 < periods:
                    sizes.append(resident_mb(process.pid))
            require_close(process.stdout.read(), tail)
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise SystemExit(f"ols ended with status {process.returncode}")
    return time.perf_counter() - start, sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ols", help="the command")
    parser.add_argument("--samples", type=float, default=1e10)
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    periods = max(1, int(np.ceil(arguments.samples / PERIOD)))
    stored = np.random.default_rng(1).integers(256, size=2 * PERIOD, dtype=np.uint8)
    signal = (stored / np.float32(128) - 1).view(np.complex64)
    taps = firwin(TAPS, 1 / DECIMATION).astype(np.float32)
    twice = upfirdn(taps, np.tile(signal, 2), down=DECIMATION)
    theirs = scipy_rate(taps, signal)
    with tempfile.TemporaryDirectory() as folder:
        taps.tofile(Path(folder, "taps.f32"))
        command = [arguments.ols, "convolve", "-", str(Path(folder, "taps.f32")), "-"]
        command += ["--signal-format", "cu8", "--output-format", "cf32", "--mode", "full"]
        command += ["--decimate", str(DECIMATION), "--device", arguments.device]
        run(command, stored.tobytes(), 1, twice)  # Fills the driver's kernel cache.
        seconds, sizes = run(command, stored.tobytes(), periods, twice)
    ours = periods * PERIOD / seconds
    print("device,cores,samples,ols_msamples_per_s,scipy_msamples_per_s,speedup,resident_mb")
    figures = f"{ours / 1e6:.1f},{theirs / 1e6:.1f},{ours / theirs:.2f}"
    print(f"{arguments.device},{CORES},{periods * PERIOD},{figures},{' '.join(map(str, sizes))}")


if __name__ == "__main__":
    main()
