"""The devices of this machine."""

from __future__ import annotations

from typing import Any, NamedTuple

from . import _jvm


class Device(NamedTuple):
    """What a device is and has. Its `kind` is gpu, cpu (OpenCL) or jvm."""

    name: str
    kind: str
    driver: str
    compute_units: int
    memory_bytes: int
    double_precision: bool


def described(info: Any) -> Device:
    return Device(
        str(info.name()),
        str(info.kind().label()),
        str(info.driver()),
        int(info.computeUnits()),
        int(info.memoryBytes()),
        bool(info.doublePrecision()),
    )


def devices() -> list[Device]:
    """Returns the devices, in the order in which a bank's `device` counts them."""
    return _jvm.call(lambda: [described(info) for info in _jvm.java_class("FilterBank").devices()])
