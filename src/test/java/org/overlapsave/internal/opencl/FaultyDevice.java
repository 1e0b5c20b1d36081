package org.overlapsave.internal.opencl;

import java.nio.file.Path;
import java.util.TreeMap;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.opencl.method.ShippedSettings;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.Faults;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.testing.Needs;

/** The OpenCL device under test, behind a driver that misbehaves. */
public final class FaultyDevice {
  private FaultyDevice() {}

  /** {@code passes} is the folder in which checks are remembered. */
  public static Device with(Faults faults, Path passes) {
    return of(hardware(), faults, passes);
  }

  /** As {@link #with}, under another driver's name, and with NVIDIA's settings unless 0. */
  public static Device posing(String driver, int nvidiaCapability, Faults faults, Path passes) {
    return of(posing(driver, hardware().info().kind(), nvidiaCapability), faults, passes);
  }

  /** As {@link #with}, as a GPU of an unknown maker. */
  static ClDevice unknownGpu(Faults faults, Path passes) {
    return of(posing("", DeviceInfo.Kind.GPU, 0), faults, passes);
  }

  private static Hardware posing(String driver, DeviceInfo.Kind kind, int nvidiaCapability) {
    Hardware real = hardware();
    DeviceInfo info = real.info();
    DeviceInfo renamed =
        new DeviceInfo(
            info.name(),
            kind,
            info.driver() + driver,
            info.computeUnits(),
            info.memoryBytes(),
            info.largestBufferBytes(),
            1 << 20,
            true);
    return new Hardware(
        real.platform(),
        real.id(),
        renamed,
        48 << 10,
        real.largestGroup(),
        nvidiaCapability,
        real.integrated());
  }

  private static Hardware hardware() {
    return ((ClDevice) Needs.openCl()).context.hardware;
  }

  private static ClDevice of(Hardware hardware, Faults faults, Path passes) {
    return new ClDevice(
        new ClContext(hardware, faults), ShippedSettings.of(hardware), new TreeMap<>(), passes);
  }
}
