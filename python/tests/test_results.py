"""Holds the package's results against NumPy and SciPy."""

import csv
import subprocess
import sys

import numpy as np
import pytest
import scipy.signal
from hypothesis import given, settings
from hypothesis import strategies as st

from overlap_save import Bank, devices, oaconvolve

RANDOM = np.random.default_rng(1)
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def noise(shape, dtype="f8", random=RANDOM):
    values = random.normal(0, 100, shape) + 1j * random.normal(0, 100, shape)
    return np.asarray(values if np.dtype(dtype).kind == "c" else values.real).astype(dtype)


def assert_close(actual, expected, scale=None):
    assert actual.shape == expected.shape
    bound = 2e-5 if np.finfo(actual.dtype).bits == 32 else 1e-12
    assert np.linalg.norm(actual - expected) <= bound * (scale or np.linalg.norm(expected))


def reference(signal, filters, mode="same"):
    return np.array([scipy.signal.convolve(signal, taps, mode, "direct") for taps in filters])


def scattered(array, layout):
    """The same values in memory that is laid out another way."""
    if layout == "padded":
        return np.pad(array, [(0, 0)] * (array.ndim - 1) + [(3, 2)])[..., 3:-2]
    if layout == "strided":
        return np.repeat(array, 2, axis=-1)[..., ::2]
    if layout == "unaligned":
        memory = bytearray(b"\0" + array.tobytes())
        return np.frombuffer(memory, array.dtype, offset=1).reshape(array.shape)
    return np.array(array, order=layout)


LAYOUTS = st.sampled_from(["C", "F", "padded", "strided", "unaligned"])


@seeded
@given(st.data())
def test_all_options_together_equal_scipy(data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    random = np.random.default_rng(pick(1, 2, 3))
    channels, count, length, taps = (
        pick(None, 1, 3),
        pick(None, 1, 3),
        pick(40, 700),
        pick(1, 8, 33),
    )
    signal = noise((channels or 1, length), pick("f4", ">f8", "c8", "c16", "i2"), random)
    filters = noise((count or 1, taps), pick("f4", "f8", "c8", "i4"), random)
    options = {
        "mode": pick("same", "full", "valid"),
        "correlate": pick(False, True),
        "post": pick(None, "power", "magnitude"),
        "paired": len(signal) == len(filters) and pick(False, True),
        "shift": pick(None, [0.5], [-2, 0.25]),
        "decimate": pick(1, 3),
        "precision": pick(None, "single", "double"),
        "channel_axis": pick(None, 0, 1),
    }

    def row(x, h, shift):
        x = x * np.exp(-2j * np.pi * shift * np.arange(length) / 8) if shift else x.astype("c16")
        h = h[::-1].conj() if options["correlate"] else h
        y = scipy.signal.convolve(x, h, options["mode"], "direct")[:: options["decimate"]]
        return {None: y, "power": abs(y) ** 2, "magnitude": abs(y)}[options["post"]]

    expected = np.array(
        [
            [
                row(x, h, shift)
                for h in (filters[c : c + 1] if options["paired"] else filters)
                for shift in options["shift"] or [0]
            ]
            for c, x in enumerate(signal)
        ]
    )
    if channels is None:
        signal, expected = signal[0], expected[0]
    elif expected.shape[1] == 1 and (count is None or options["paired"]):
        expected = expected[:, 0]
    turn = np.transpose if options["channel_axis"] == 1 else np.asarray
    signal = scattered(signal, data.draw(LAYOUTS))
    signal.flags.writeable = False

    with Bank(filters if count else filters[0], device="jvm", rate=8, **options) as bank:
        output = bank.convolve(turn(signal))
        assert_close(output, expected)
        out = scattered(np.zeros_like(output), data.draw(LAYOUTS))
        assert bank.convolve(turn(signal), out=out) is out
        assert_close(out, expected)
        stream = bank.stream()
        pieces = [stream.push(turn(block)) for block in np.split(signal, [5, 5, 6, 30], axis=-1)]
        assert_close(np.concatenate([*pieces, stream.finish()], axis=-1), expected)


@pytest.mark.parametrize(
    ("signal", "filters", "precision", "output"),
    [
        ("f4", "f4", None, "f4"),
        ("i2", "c8", None, "c8"),
        ("i4", "f4", None, "f8"),
        ("f8", "c16", "single", "c8"),
        ("f2", "f4", "double", "f8"),
    ],
)
def test_output_type(signal, filters, precision, output):
    bank = Bank(np.ones(2, filters), device="jvm", precision=precision)
    assert bank.convolve(np.ones(5, signal)).dtype == output


def test_past_step_and_unequal_filters():
    signal, filters = noise(200), [noise(3), noise(20)]
    assert_close(Bank(filters, device="jvm").convolve(signal), reference(signal, filters))
    causal = Bank(filters[1], past=19, device="jvm").convolve(signal)
    assert_close(causal[0], scipy.signal.lfilter(filters[1], 1, signal))
    slope = Bank([1.0], post="derivative", step=0.25, device="jvm").convolve(signal)
    assert_close(slope[0, 1:-1], np.gradient(signal, 0.25)[1:-1])


@pytest.mark.parametrize(
    ("name", "dtype", "zero", "scale"),
    [("cu8", "u1", 128, 128), ("cs8", "i1", 0, 128), ("cs16", "i2", 0, 32768)],
)
def test_recordings_are_scaled(name, dtype, zero, scale):
    frames = RANDOM.integers(0, 128, (300, 4)).astype(dtype)
    channels = ((frames.astype(float) - zero) / scale).view(complex).T
    taps = noise(9, "f4")
    bank = Bank(taps, device="jvm", signal_format=name, channel_axis=1)
    assert_close(bank.convolve(frames), np.array([np.convolve(x, taps, "same") for x in channels]))
    assert_close(bank.convolve(frames[:, :2].ravel()), reference(channels[0], [taps]))


def test_bank_has_its_own_filters_and_output_may_be_the_signal():
    signal, filters = noise((1, 300_000)), noise((1, 9))
    expected = reference(signal[0], filters)
    bank = Bank(filters, device="jvm", memory_limit=2**20)
    filters[:] = 0
    assert_close(bank.convolve(signal[0], out=signal), expected)


def test_filters_from_a_mapped_file(tmp_path):
    signal, filters = noise(100), noise((3, 9))
    np.save(tmp_path / "filters.npy", filters)
    bank = Bank(np.load(tmp_path / "filters.npy", mmap_mode="r"), device="jvm")
    assert_close(bank.convolve(signal), reference(signal, filters))


def test_row_of_more_than_2_gib():
    signal = np.zeros(2**27 + 2**20, "c16")  # Pages of zeros that are only read take no memory.
    places = [0, 2**26, 2**27, len(signal) - 4096]
    signal[places] = [1, 2, 3, 4]
    hits = Bank([1.0], device="cpu", decimate=4096).detect(signal, 0.5)
    assert list(hits.sample * 4096) == places
    assert_close(hits.value, np.array([1, 4, 9, 16]))


@pytest.mark.parametrize("device", ["jvm", "cpu"])
def test_output_rows_that_lie_far_apart(device):
    signal, filters = noise(3000, "f4"), [noise(taps, "f4") for taps in (5, 5, 5, 900, 5, 5, 5, 5)]
    memory = np.zeros((len(filters), 2**26 - 5), "f4")
    Bank(filters, device=device).convolve(signal, memory[:, 3:3003])
    assert_close(memory[:, :3006], np.pad(reference(signal, filters), [(0, 0), (3, 3)]))


def test_detect_searches_the_power_unless_told_otherwise():
    signal = [0, 0, -9, 0, 0, 2, 0]
    bank = Bank([1.0], device="jvm")
    assert bank.detect(signal, top=1).tolist() == [(0, 2, pytest.approx(81))]
    assert list(bank.detect(signal, top=1, statistic="value").sample) == [5]
    assert list(Bank([1.0], "same", False, "value", "jvm").detect(signal, top=1).sample) == [5]
    assert len(bank.detect(signal, 100)) == 0


def test_hits_equal_a_selection_in_numpy():
    signal, filters = noise(5000), noise((2, 40), "c16")
    power = np.array([abs(np.correlate(signal, taps, "valid")) ** 2 for taps in filters])
    thresholds = np.quantile(power, 0.99, axis=1)
    bank = Bank(filters, mode="valid", correlate=True, device="jvm")
    stream = bank.search_stream(thresholds)
    pieces = [*map(stream.push, np.split(signal, 5)), stream.finish()]
    rows, samples = np.nonzero(power >= thresholds[:, None])
    for hits in bank.detect(signal, thresholds), np.sort(np.concatenate(pieces)):
        assert (list(hits["filter"]), list(hits["sample"])) == (list(rows), list(samples))
        assert_close(hits["value"], power[rows, samples])
        assert_close(hits["power"], power[rows, samples])


@pytest.mark.parametrize(
    ("bank_options", "search", "arguments"),
    [
        (
            {"shift": [0.1, 0.2], "decimate": 2, "screen": False},
            {"top": 9, "peaks": 40, "across": "all", "with_value": True},
            "--shift 0.1,0.2 --decimate 2 --no-screen --top 9 --peaks 40 --across all --with-value",
        ),
        (
            {},
            {"threshold": [2e10, 4e10], "harmonics": [1, 4], "peaks": 3, "across": 1},
            "--threshold 2e10,4e10 --harmonics 1,4 --peaks 3 --across 1",
        ),
    ],
)
def test_hits_are_those_of_the_command(tmp_path, bank_options, search, arguments):
    signal, filters = noise((2, 900), "c16"), noise((5, 17))
    np.save(tmp_path / "x.npy", signal)
    np.save(tmp_path / "h.npy", filters)
    ols = [sys.executable, "-c", "import overlap_save_runtime as r; r.main()"]
    command = [*ols, "detect", tmp_path / "x.npy", tmp_path / "h.npy", "--device", "jvm"]
    text = subprocess.check_output(command + arguments.split(), text=True)
    header, *rows = csv.reader(line for line in text.splitlines() if not line.startswith("#"))
    hits = Bank(filters, device="jvm", **bank_options).detect(signal, **search)
    assert [name.replace("value", "power") for name in hits.dtype.names] == header
    assert rows
    np.testing.assert_allclose(hits.tolist(), np.array(rows, float), rtol=1e-9)


def test_repeated_convolutions_follow_their_arrays():
    filters, memory = noise((1, 9), "c8"), noise(900_000, "c8")
    bank = Bank(filters, device="jvm", memory_limit=2**20)
    halfway = memory.view("f4")[1:-1].view("c8")
    length = 200_000
    for signal, out in [
        *[(memory[at : at + length], np.zeros(length, "c8")) for at in range(3)],
        (halfway[:length], np.zeros(length, "c8")),
        (memory[:length], halfway[-length:]),
        (memory[:length], memory[70_000 : 70_000 + length]),
        (scattered(memory[:length], "unaligned"), np.zeros(length, "c8")),
    ]:
        expected = reference(signal.astype("c16"), filters)
        assert_close(bank.convolve(signal), expected)
        assert_close(bank.convolve(signal, out[None]), expected)
    out.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        bank.convolve(memory[:length], out[None])
    with pytest.raises(ValueError, match="masked"):
        bank.convolve(np.ma.masked_all(length, "c8"))


def test_repeated_searches_follow_their_arrays_and_thresholds():
    bank, threshold = Bank([1.0], device="jvm"), np.array([0.5])
    counts = [3, 4, 5, 0, 2048, 2049, 7]
    signals = [np.array([np.arange(3000) < count], float) for count in counts]
    results = [bank.detect(signal, threshold) for signal in signals]
    for count, hits in zip(counts, results):
        assert type(hits) is np.recarray
        assert hits.sample.tolist() == list(range(count))
        assert hits.power == pytest.approx(np.ones(count))
    threshold[0] = 2
    assert len(bank.detect(signals[0], threshold)) == 0


def test_a_repeated_search_follows_an_array_that_is_changed_in_place():
    bank, signal = Bank([1.0], device="jvm"), np.zeros(1000)
    for place in range(4):
        signal.resize(1_000_000, refcheck=False)
        signal.resize(1000, refcheck=False)
        signal[:] = np.arange(1000) == place
        assert bank.detect(signal, 0.5).sample.tolist() == [place]
    signal[7] = np.nan
    with pytest.raises(ValueError, match="sample 7") as refusal:
        bank.detect(signal, 0.5)
    assert refusal.value.__context__ is None


def test_many_hits():
    hits = Bank([1.0], device="jvm").detect(np.arange(150_000), -np.inf, statistic="value")
    assert np.array_equal(hits.sample, np.arange(150_000))
    assert_close(hits.value, np.arange(150_000))


def test_shards_share_out_the_hits():
    signal, bank = noise(5000), Bank(noise((6, 9)), device="jvm")
    parts = [bank.detect(signal, 5e9, shard=(i, 3)) for i in range(3)]
    whole, fields = bank.detect(signal, 5e9), ["filter", "sample"]
    assert max(map(len, parts)) < len(whole)
    assert sorted(np.concatenate(parts)[fields].tolist()) == whole[fields].tolist()


@pytest.mark.parametrize("device", ["jvm", "cpu"])
def test_arrays_that_are_pinned_or_on_the_device(device):
    signal, filters = noise((2, 3000), "f4"), noise((3, 17), "f4")
    expected = np.array([reference(x.astype(float), filters) for x in signal])
    with Bank(filters, device=device) as bank:
        pinned = bank.pinned_array(signal.shape)
        pinned[:] = signal
        for source in signal, pinned, bank.to_device(signal):
            for make in np.zeros, bank.pinned_array, bank.device_array:
                out = make(expected.shape, np.float32)
                assert_close(np.asarray(bank.convolve(source, out)), expected)
        assert_close(bank.convolve(pinned[1, 100:]), reference(signal[1, 100:], filters))
        resident = bank.to_device(signal)
        hit = bank.detect(resident, top=1)[0]
        assert hit.tolist()[:3] == np.unravel_index(abs(expected).argmax(), expected.shape)
    with pytest.raises(RuntimeError, match="closed"):
        resident.numpy()
    assert_close(Bank(filters, device=device).convolve(pinned), expected)


def test_own_step_method_and_device_index(tmp_path):
    step = tmp_path / "step.cl"
    step.write_text("// result: real\nreal post(cplx y, int filter, long n) { return y.x + n; }\n")
    index = [device.kind for device in devices()].index("cpu")
    bank = Bank([2.0], device=index, post_file=step, method="fft", conv_length=512)
    assert_close(bank.convolve([1, 9, 3]), np.array([[2, 19, 8]]))
    assert bank.last_choice == ("fft", 512, False)
    assert bank.device == devices()[index]
    assert bank.detect([1, 9, 3], top=1).tolist() == [(0, 1, pytest.approx(19))]


@seeded
@given(st.data())
def test_oaconvolve_equals_scipy(data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    sizes = [pick((1, 1), (3, 1), (1, 4), (2, 2)) for _ in range(pick(0, 1, 2, 3))]
    axis = pick(*range(len(sizes) + 1))
    axes = pick(axis, [axis - len(sizes) - 1], *([] if (2, 2) in sizes else [None]))
    sizes.insert(axis, (pick(1, 6, 7, 300), pick(1, 6, 7, 300)))
    random = np.random.default_rng(pick(1, 2))
    first, second = (noise(shape, pick("f4", "f8", "c8", "i2"), random) for shape in zip(*sizes))
    mode = pick("full", "same", "valid")
    # SciPy's oaconvolve is this function in blocks, and multiplies in the given type.
    first_wide, second_wide = first.astype("c16"), second.astype("c16")
    expected = scipy.signal.fftconvolve(first_wide, second_wide, mode, axes)
    actual = oaconvolve(first, second, mode, axes, device="jvm")
    assert_close(actual, expected, np.linalg.norm(first_wide) * np.linalg.norm(second_wide))
    theirs = scipy.signal.oaconvolve(first, second, mode, axes)
    assert actual.shape == theirs.shape
    if min(sizes[axis]) > 1:
        assert actual.dtype == theirs.dtype


def test_oaconvolve_notices_that_its_filters_have_changed():
    signal, taps = noise(50), noise(5)
    for _ in range(2):
        assert_close(oaconvolve(signal, taps, device="jvm"), np.convolve(signal, taps))
        taps[2] += 1
    assert oaconvolve([], [1]).shape == (0,)
    assert oaconvolve(2, 3, device="jvm") == pytest.approx(6)
