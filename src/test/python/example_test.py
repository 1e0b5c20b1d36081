"""Holds examples/overlap_save.py against NumPy. PythonExampleIT runs it."""

import unittest

import numpy as np
from overlap_save import Bank

RANDOM = np.random.default_rng(1)


def noise(shape, dtype):
    values = RANDOM.normal(0, 100, shape) + 1j * RANDOM.normal(0, 100, shape)
    return (values if np.dtype(dtype).kind == "c" else values.real).astype(dtype)


class ExampleTest(unittest.TestCase):
    def test_every_type_equals_numpy(self):
        for signal_type, filter_type, output_type, bound in [
            ("f4", "f4", "f4", 1e-6),
            ("i2", "c8", "c8", 1e-6),
            (">f8", "f4", "f8", 1e-14),
            ("c16", "i4", "c16", 1e-14),
        ]:
            signal = noise(6000, signal_type)[::2]
            filters = np.asfortranarray(noise((3, 33), filter_type))
            signal.flags.writeable = False
            with Bank(filters, mode="full", device="jvm") as bank:
                output = bank.convolve(signal)
            expected = np.array([np.convolve(signal.astype("c16"), taps) for taps in filters])
            self.assertEqual(output.dtype, np.dtype(output_type))
            self.assertLess(np.linalg.norm(output - expected), bound * np.linalg.norm(expected))

    def test_hits_equal_a_selection_in_numpy(self):
        signal, filters = noise(5000, "f8"), noise((2, 40), "c16")
        power = np.array([abs(np.correlate(signal, taps, "valid")) ** 2 for taps in filters])
        thresholds = np.quantile(power, 0.99, axis=1)
        with Bank(filters, mode="valid", correlate=True, post="power", device="jvm") as bank:
            hits = bank.detect(signal, thresholds)
            top = bank.detect(signal, top=1)
            self.assertEqual(len(bank.detect(signal, 1e300)), 0)
        rows, samples = np.nonzero(power >= thresholds[:, None])
        np.testing.assert_array_equal(hits["filter"], rows)
        np.testing.assert_array_equal(hits["sample"], samples)
        np.testing.assert_allclose(hits["value"], power[rows, samples], rtol=1e-12)
        self.assertEqual(top.tolist()[0][:2], np.unravel_index(power.argmax(), power.shape))

    def test_bad_input_is_an_exception(self):
        with Bank([1.0, 2.0], device="jvm") as bank:
            self.assertRaisesRegex(Exception, "sample 1 .* NaN", bank.convolve, [0, np.nan])
            self.assertRaisesRegex(ValueError, "shape", bank.convolve, np.ones((2, 2)))


unittest.main()
