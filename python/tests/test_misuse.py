"""Bad input gets one of Python's own errors, which names the cause."""

import pickle

import numpy as np
import pytest

from overlap_save import Bank, oaconvolve

MASKED = np.ma.masked_greater([1.0, 1e9, 2.0], 10)


def bank(filters=(1.0, 2.0), **options):
    return Bank(filters, **{"device": "jvm", **options})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: bank().convolve([0, np.nan]), ValueError, "sample 1 .* NaN"),
        (lambda: bank().convolve([]), ValueError, "empty"),
        (lambda: bank().detect([], top=1), ValueError, "empty"),
        (lambda: bank().convolve(np.ones((0, 5))), ValueError, "one channel"),
        (lambda: bank().convolve(MASKED), ValueError, "masked"),
        (lambda: bank().detect([MASKED, MASKED], top=1), ValueError, "masked"),
        (lambda: bank().stream().push(MASKED), ValueError, "masked"),
        (lambda: bank().to_device(MASKED), ValueError, "masked"),
        (lambda: bank([[1.0], MASKED]), ValueError, "filter 1 has masked"),
        (lambda: oaconvolve(MASKED, [1]), ValueError, "in1 has masked"),
        (lambda: bank().convolve(["1"]), TypeError, "numbers"),
        (lambda: bank().convolve(np.ones((2, 2, 2))), ValueError, "dimensions"),
        (lambda: bank().convolve(np.ones((100, 2))), ValueError, "channel_axis"),
        (lambda: bank().convolve([1], out=np.ones((1, 2))), ValueError, r"shape \(1, 1\)"),
        (lambda: bank().convolve([1], out=np.ones((1, 1), "f4")), ValueError, "float64"),
        (lambda: bank().convolve([1], np.broadcast_to(0.0, (1, 1))), ValueError, "read-only"),
        (lambda: bank().detect([1]), ValueError, "threshold, top or peaks"),
        (lambda: bank().detect([1], [1, 2]), ValueError, "2 thresholds"),
        (lambda: bank().detect([1], top=0), ValueError, "top"),
        (lambda: bank().detect([1], top=1.5), TypeError, "top must be an integer"),
        (lambda: bank().detect([1], top=2**40), ValueError, "top is out of range"),
        (lambda: bank().detect([1], peaks=1, across="most"), TypeError, "across"),
        (lambda: bank().detect([1], 1, harmonics=33), ValueError, "1 to 32"),
        (lambda: bank().detect([1], 1, shard=(2, 2)), ValueError, "shard 2 of 2"),
        (lambda: bank().stream().finish(), ValueError, "empty"),
        (lambda: bank().pinned_array((2, 2**28)), ValueError, "2 GiB"),
        (lambda: bank().device_array(4, int), TypeError, "float32"),
        (lambda: bank([]), ValueError, "filter 0 has 0"),
        (lambda: bank([1, np.inf]), ValueError, "filter 0"),
        (lambda: bank([[1], [1, 2]], mode="full").convolve([1]), ValueError, "differ in length"),
        (lambda: bank(mode="wrap"), ValueError, "same, full, valid"),
        (lambda: bank(step=2), ValueError, "derivative"),
        (lambda: bank(memory_limit=0), ValueError, "positive"),
        (lambda: bank(device="no such card"), ValueError, "no such card"),
        (lambda: bank(post_file="missing.cl"), ValueError, "missing.cl"),
        (lambda: bank(signal_format="cu8").convolve([1.0, 2.0]), TypeError, "uint8"),
        (lambda: bank(signal_format="cu8").convolve(np.ones(3, "u1")), ValueError, "pairs"),
        (lambda: pickle.dumps(bank()), TypeError, "each process"),
        (lambda: oaconvolve(np.ones((3, 3)), np.ones((2, 2))), ValueError, "one axis"),
        (lambda: oaconvolve(np.ones((3, 3)), np.ones((2, 2)), axes=1), ValueError, "incompatible"),
        (lambda: oaconvolve([1], [1], axes=1), ValueError, "axes"),
        (lambda: oaconvolve([1], [[1]]), ValueError, "dimensions"),
    ],
)
def test_error_names_the_cause_and_can_be_pickled(call, error, message):
    with pytest.raises(error, match=message) as caught:
        call()
    assert caught.type is error
    assert pickle.loads(pickle.dumps(caught.value)).args == caught.value.args


def test_closed_bank_refuses_work():
    with bank() as closed:
        stream = closed.stream()
    for call in closed.convolve, stream.push, lambda x: closed.detect(x, top=1):
        with pytest.raises(RuntimeError, match="closed"):
            call([1.0])


def test_refused_block_leaves_a_stream_as_it_was():
    stream = bank(past=1).stream()
    stream.push([1.0])
    with pytest.raises(ValueError, match="NaN"):
        stream.push([np.nan])
    assert stream.push([10.0])[0] == pytest.approx([12])
