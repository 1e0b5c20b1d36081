"""Writes seeded jobs that draw all of the options together, and holds their results against SciPy.

`write FOLDER` prints a command line for each job. `check FOLDER` follows once they have run.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.io import wavfile
from scipy.signal import convolve

JOBS, RATE = 48, 48000
INTEGERS = {"cu8": "u1", "cs8": "i1", "cs16": "<i2", "s16": "<i2", "wav": "<i2"}


def signal_file(random, base, channels, length):
    """Returns the file, its values with a row for each channel, and the options that it needs."""
    kind = random.choice(["cu8", "cs8", "cs16", "s16", "wav", "cfile", "npy", "sigmf-data", "csv"])
    path = Path(f"{base}-x.{kind}")
    parts = 2 if kind in ("cu8", "cs8", "cs16", "cfile", "sigmf-data") else 1
    if kind in INTEGERS:
        limits = np.iinfo(INTEGERS[kind])
        stored = random.integers(limits.min, limits.max, (length, parts * channels)).astype(
            INTEGERS[kind]
        )
        frames = stored / 2.0 ** (limits.bits - 1) - (kind == "cu8")
    else:
        stored = random.uniform(-1, 1, (length, parts * channels)).astype("f4")
        frames = stored.astype(float)
    options = ["--rate", RATE]
    if kind == "wav":
        wavfile.write(path, RATE, stored)
        options = []
    elif kind == "npy":
        axis = random.integers(2)
        np.save(path, stored if axis else stored.T.copy())
        options += ["--channel-axis", axis]
    elif kind == "csv":
        np.savetxt(path, stored, delimiter=",")
        options += ["--signal-columns", "each"]
    elif kind == "sigmf-data":
        stored.tofile(path)
        fields = {
            "core:datatype": "cf32_le",
            "core:num_channels": channels,
            "core:sample_rate": RATE,
        }
        path.with_suffix(".sigmf-meta").write_text(json.dumps({"global": fields}))
        options = []
    else:
        stored.tofile(path)
        options += ["--channels", channels]
    return path, (frames.view(complex) if parts == 2 else frames).T, options


def read_output(path, shape, interleave, is_complex, decimation):
    if path.suffix == ".npy":
        array = np.load(path)
        return np.moveaxis(array, 0, -1) if interleave else array
    if path.suffix == ".wav":
        rate, flat = wavfile.read(path)
        assert rate == RATE / decimation
    elif path.suffix == ".sigmf-data":
        fields = json.loads(path.with_suffix(".sigmf-meta").read_text())["global"]
        assert fields["core:sample_rate"] == RATE / decimation
        assert fields["core:num_channels"] == np.prod(shape[:-1])
        flat = np.fromfile(path, {"cf32_le": "<c8", "rf32_le": "<f4"}[fields["core:datatype"]])
    elif path.suffix == ".csv":
        flat = np.loadtxt(path, delimiter=",").ravel().view(complex if is_complex else float)
    elif path.suffix == ".cs16":
        flat = (np.fromfile(path, "<i2") / 32768).view(complex)
    else:
        flat = np.fromfile(path, "<c8")
    if interleave or path.suffix in (".wav", ".sigmf-data"):
        return flat.reshape(shape[-1], -1).T.reshape(shape)
    return flat.reshape(shape)


def job(folder, seed):
    """Returns a command line, and a function that checks its result."""
    random = np.random.default_rng(seed)
    base = folder / str(seed)
    search = seed % 3 == 0
    channels, decimation = int(random.choice([1, 2, 5])), int(random.choice([1, 1, 3, 16]))
    paired = random.random() < 0.3
    count = channels if paired else random.integers(1, 4)
    shifts = [[], [], [1500.5], [-7000, 0, 300]][random.integers(4)]
    mode = random.choice(["same", "full", "valid"])
    path, signal, options = signal_file(random, base, channels, random.integers(200, 3000))
    ragged = (search or mode == "same") and random.random() < 0.5
    lengths = random.integers(2, 70, count) if ragged else [random.integers(2, 70)] * count
    filters = [(random.uniform(-1, 1, each) / (2 * each)).astype("f4") for each in lengths]
    bank = Path(f"{base}-h.{'npz' if ragged else 'npy'}")
    flat_bank = count == 1 and not ragged
    if ragged:
        np.savez(bank, *filters)
    else:
        np.save(bank, filters[0] if flat_bank else filters)
    options += ["--mode", mode, "--decimate", decimation] + ["--paired"] * paired
    options += ["--shift", ",".join(map(str, shifts))] if shifts else []
    time = np.arange(signal.shape[1]) / RATE
    rows = {
        (c, f, shift): convolve(x * np.exp(-2j * np.pi * shift * time) if shifts else x, h, mode)[
            ::decimation
        ]
        for c, x in enumerate(signal)
        for f, h in enumerate(filters)
        for shift in shifts or [0]
        if c == f or not paired
    }
    is_complex = np.iscomplexobj(signal) or bool(shifts)
    kinds = ["npy", "npy", "cf32", "cs16", "csv", "sigmf-data"] + ["wav"] * 2 * (not is_complex)
    out = Path(f"{base}-y.{'csv' if search else random.choice(kinds)}")
    interleave = random.random() < 0.4

    def check_rows():
        filter_axis = 1 if paired else count
        axes = [channels] * (channels > 1)
        if len(shifts) > 1 or not (flat_bank or (paired and channels > 1)):
            axes.append(filter_axis * max(1, len(shifts)))
        expected = np.array(list(rows.values())).reshape(*axes, -1)
        actual = read_output(out, expected.shape, interleave, is_complex, decimation)
        assert actual.shape == expected.shape, (seed, actual.shape, expected.shape)
        assert abs(actual - expected).max() < (3e-5 if out.suffix == ".cs16" else 1e-6), seed

    def check_hits():
        every = [
            (*key, n, abs(y) ** 2, y.real, y.imag)
            for key, row in rows.items()
            for n, y in enumerate(row)
        ]
        best = np.array(sorted(sorted(every, key=lambda hit: -hit[4])[:7]))
        names = np.array("channel filter shift sample power re im".split())
        shown = [channels > 1, True, bool(shifts), True, True, True, True]
        assert out.read_text().split()[0] == ",".join(names[shown]), seed
        assert abs(np.loadtxt(out, delimiter=",", skiprows=1) - best[:, shown]).max() < 1e-6, seed

    if search:
        return [
            "detect",
            path,
            bank,
            "--top",
            7,
            "--with-value",
            "--out",
            out,
            *options,
        ], check_hits
    return ["convolve", path, bank, out, *options] + ["--interleave"] * interleave, check_rows


for number in range(JOBS):
    command, check = job(Path(sys.argv[2]), number)
    if sys.argv[1] == "write":
        print(*command, sep="\t")
    else:
        check()
