"""Runs NumPy arrays through banks of filters on a GPU, by overlap-save convolution.

with Bank(filters) as bank:
    filtered = bank.convolve(signal)
    hits = bank.detect(signal, threshold=30, peaks=100)
"""

from ._bank import Bank, Choice
from ._buffers import DeviceArray
from ._devices import Device, devices
from ._scipy import oaconvolve
from ._streams import ConvolutionStream, SearchStream

__all__ = [
    "Bank",
    "Choice",
    "ConvolutionStream",
    "Device",
    "DeviceArray",
    "SearchStream",
    "devices",
    "oaconvolve",
]
