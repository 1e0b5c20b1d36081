"""Times the library beside what a user would write in cuFFT, PyTorch or CuPy, on an NVIDIA GPU.

    python3 src/jmh/python/against_peers.py target/ols.jar [ROW...]

Each job is a row of LibraryBenchmark. For both sides the data is on the device and the filters'
spectra are prepared, and a figure is the median wall time of a call. A peer gets the best of a few
transform lengths or routines, each of which is first held against direct sums.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cupy as cp
import cupyx.scipy.fft
import cupyx.scipy.signal
import torch

THRESHOLD, MOST_HITS, PLANE_POINTS = 18, 1 << 16, 1 << 27
TOLERANCE = 1e-3

MULTIPLY = cp.ElementwiseKernel("complex64 x, complex64 h", "complex64 y", "y = x * h")
SELECT = cp.ElementwiseKernel(
    "complex64 y, float32 threshold, int32 length, int32 taps, int64 first",
    "raw int32 count, raw int64 hits",
    "if (norm(y) >= threshold && (i & (length - 1)) >= taps - 1)"
    f" hits[atomicAdd(&count[0], 1) % {MOST_HITS}] = first + i;",
)


def median_ms(call: Callable[[], object]) -> float:
    spans = []
    for _ in range(5):
        torch.cuda.synchronize()
        start = time.perf_counter()
        call()
        torch.cuda.synchronize()
        spans.append(1e3 * (time.perf_counter() - start))
    return statistics.median(spans)


def direct(x: torch.Tensor, h: torch.Tensor, n: int) -> complex:
    """Returns sample n of the full convolution, which must depend on every tap."""
    return complex((x[n + 1 - len(h) : n + 1].flip(0).cdouble() * h.cdouble()).sum())


def require(right: bool, peer: str) -> None:
    if not right:
        raise SystemExit(f"{peer} gave a wrong answer")


def search_at(samples: int, filters: int, taps: int, length: int) -> float:
    """Overlap-save on cuFFT, with one kernel for the product and one for the threshold."""
    hop = length - taps + 1
    segments = -(-samples // hop)
    x = torch.randn(segments * hop + taps - 1, dtype=torch.complex64, device="cuda")
    h = torch.randn(filters, taps, dtype=torch.complex64, device="cuda") / taps**0.5
    x[:taps] += 10 * h[-1].flip(0).conj()
    bank = cp.asarray(torch.fft.fft(h, length) / length)
    group = max(1, PLANE_POINTS // (segments * length))
    count, hits = cp.zeros(1, cp.int32), cp.zeros(MOST_HITS, cp.int64)

    def call() -> int:
        count.fill(0)
        spectra = cp.asarray(torch.fft.fft(x.unfold(0, length, hop)).contiguous())
        for first in range(0, filters, group):
            products = MULTIPLY(spectra, bank[first : first + group, None])
            plane = cupyx.scipy.fft.ifft(products, norm="forward", overwrite_x=True)
            SELECT(plane, THRESHOLD, length, taps, first * segments * length, count, hits)
        return int(count.get()[0])

    places = [divmod(index, segments * length) for index in hits[: call()].tolist()]
    found = [(f, at // length * hop + at % length) for f, at in places]
    require((filters - 1, taps - 1) in found, "cuFFT")
    powers = [abs(direct(x, h[f], n)) ** 2 for f, n in found[:8]]
    require(min(powers) > THRESHOLD * (1 - TOLERANCE), "cuFFT")
    return median_ms(call)


def search(samples: int, filters: int, taps: int, *lengths: int) -> float:
    return min(search_at(samples, filters, taps, length) for length in lengths)


def channels(count: int, samples: int, filters: int, taps: int) -> float:
    x = torch.randn(count, 1, samples, device="cuda")
    h = torch.randn(filters, 1, taps, device="cuda") / taps**0.5
    length = samples + 1024
    bank, flipped = torch.fft.rfft(h[:, 0], length), h.flip(-1)
    # Each way, with the sample of the full convolution that its output starts at.
    ways: list[tuple[Callable[[], torch.Tensor], int]] = [
        (lambda: torch.fft.irfft(torch.fft.rfft(x, length) * bank, length), 0),
        (lambda: torch.nn.functional.conv1d(x, flipped, padding=taps // 2), taps // 2),
    ]
    n = samples // 2
    for way, start in ways:
        error = complex(way()[-1, -1, n - start]) - direct(x[-1, 0], h[-1, 0], n)
        require(abs(error) < TOLERANCE, "PyTorch")
    return min(median_ms(way) for way, _ in ways)


def decimation(samples: int, taps: int, factor: int) -> float:
    x = torch.randn(samples, dtype=torch.complex64, device="cuda")
    h = torch.randn(taps, device="cuda") / taps**0.5
    call = partial(cupyx.scipy.signal.upfirdn, cp.asarray(h), cp.asarray(x), 1, factor)
    n = samples // factor // 2
    require(abs(complex(call()[n]) - direct(x, h, n * factor)) < TOLERANCE, "CuPy")
    return median_ms(call)


PEERS: dict[str, tuple[str, Callable[[], float]]] = {
    "DETECT_201_FILTERS": ("cuFFT", partial(search, 2**22, 201, 421, 4096, 8192)),
    "DETECT_4096_FILTERS": ("cuFFT", partial(search, 2**21, 4096, 257, 4096, 8192)),
    "DETECT_1025_TAPS": ("cuFFT", partial(search, 2**21, 1024, 1025, 8192, 16384)),
    "DETECT_3073_TAPS": ("cuFFT", partial(search, 2**21, 1024, 3073, 8192, 16384)),
    "DETECT_16384_TAPS": ("cuFFT", partial(search, 2**20, 1000, 16384, 2**16, 2**17, 2**18)),
    "DETECT_131072_TAPS": ("cuFFT", partial(search, 2**20, 1000, 131072, 2**19, 2**20)),
    "CHANNELS_16_FILTERS": ("PyTorch", partial(channels, 1024, 16384, 16, 129)),
    "CHANNELS_1_FILTER": ("PyTorch", partial(channels, 4096, 16384, 1, 255)),
    "DECIMATE": ("CuPy", partial(decimation, 2**26, 255, 16)),
}


def library_ms(jar: Path, rows: list[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        jmh = ["java", "-cp", str(jar), "org.openjdk.jmh.Main", "LibraryBenchmark", "-f", "0"]
        options = ["-p", "device=gpu", "-p", f"row={','.join(rows)}"]
        effort = ["-wi", "1", "-w", "300ms", "-i", "5", "-r", "60ms"]
        output = ["-foe", "true", "-v", "SILENT", "-rf", "json", "-rff", str(results)]
        subprocess.run(jmh + options + effort + output, check=True)
        scores = json.loads(results.read_text())
    return {
        score["params"]["row"]: statistics.median(score["primaryMetric"]["rawData"][0])
        for score in scores
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jar", type=Path)
    parser.add_argument("rows", nargs="*", choices=PEERS, metavar="ROW", help="all by default")
    arguments = parser.parse_args()
    rows = arguments.rows or list(PEERS)
    ours = library_ms(arguments.jar, rows)
    torch.manual_seed(1)
    torch.backends.cudnn.benchmark, torch.backends.cudnn.allow_tf32 = True, False
    print("row,device,library_ms,peer,peer_ms,speedup")
    for row in rows:
        peer, measure = PEERS[row]
        theirs = measure()
        figures = f"{ours[row]:.3f},{peer},{theirs:.3f},{theirs / ours[row]:.2f}"
        print(f"{row},{torch.cuda.get_device_name()},{figures}", flush=True)


if __name__ == "__main__":
    main()
