package org.overlapsave.internal.opencl;

import java.nio.file.Path;
import java.util.Map;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.Faults;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.testing.Needs;

/** The OpenCL device under test, set up so that the planner takes its screen. */
public final class ScreenedDevice {
  private ScreenedDevice() {}

  /**
   * The planner is told that the screen costs next to nothing, and a CPU has one lane and cheap
   * split transforms, as a GPU does.
   */
  public static Device of(Path checks, Faults faults) {
    ClDevice device = (ClDevice) Needs.openCl();
    Map<String, String> free =
        Map.of(
            "screen.picoseconds",
            "0",
            "launch-microseconds",
            "0",
            "bytes-per-nanosecond",
            "1e6",
            "lanes.single",
            "1",
            "lanes.double",
            "1");
    ClContext context =
        faults == null ? device.context : new ClContext(device.context.hardware, faults);
    KernelSettings settings = device.settings.with(free);
    if (device.info().kind() == DeviceInfo.Kind.CPU) {
      settings.entries().keySet().removeIf(key -> key.startsWith("rows."));
    }
    return new ClDevice(context, settings, device.tuned, checks);
  }
}
