"""Times the library, host to host, beside scipy.signal.oaconvolve on the same cores.

    python3 src/jmh/python/against_scipy.py target/ols.jar [DEVICE]

The shapes are those of ARRAYS_COMPLEX and ARRAYS_REAL in LibraryBenchmark. SciPy gets the faster
of two ways to use all cores. Each side's figure is its best run or JMH iteration.
"""

import argparse
import json
import os
import subprocess
import tempfile
import timeit
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import scipy.fft
from scipy.signal import oaconvolve

SIGNAL_LENGTH, TAPS, FILTERS = 2**21, 257, 32
ROWS = {"ARRAYS_COMPLEX": np.complex64, "ARRAYS_REAL": np.float32}
CORES = len(os.sched_getaffinity(0))


def noise(dtype: type, *shape: int) -> np.ndarray:
    parts = np.dtype(dtype).itemsize // 4
    values = np.random.default_rng(1).uniform(-1, 1, (*shape[:-1], parts * shape[-1]))
    return values.astype(np.float32).view(dtype)


def scipy_ms(dtype: type) -> float:
    signal, filters = noise(dtype, SIGNAL_LENGTH), noise(dtype, FILTERS, TAPS)

    def whole_bank() -> None:
        with scipy.fft.set_workers(CORES):
            oaconvolve(signal[np.newaxis], filters, axes=1)

    def filter_by_filter() -> None:
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(lambda taps: oaconvolve(signal, taps, "same"), filters))

    ways = (whole_bank, filter_by_filter)
    return 1e3 * min(min(timeit.repeat(way, number=1, repeat=4)) for way in ways)


def library_ms(jar: Path, device: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        jmh = ["java", "-cp", str(jar), "org.openjdk.jmh.Main", "LibraryBenchmark"]
        options = ["-p", f"device={device}", "-p", f"row={','.join(ROWS)}", "-w", "2"]
        output = ["-foe", "true", "-v", "SILENT", "-rf", "json", "-rff", str(results)]
        subprocess.run(jmh + options + output, check=True)
        rows = json.loads(results.read_text())
    return {row["params"]["row"]: min(row["primaryMetric"]["rawData"][0]) for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jar", type=Path)
    parser.add_argument("device", nargs="?", default="jvm")
    arguments = parser.parse_args()
    ours = library_ms(arguments.jar, arguments.device)
    print("row,device,cores,library_ms,scipy_ms,speedup")
    for row, dtype in ROWS.items():
        theirs = scipy_ms(dtype)
        figures = f"{ours[row]:.1f},{theirs:.1f},{theirs / ours[row]:.2f}"
        print(f"{row},{arguments.device},{CORES},{figures}")


if __name__ == "__main__":
    main()
