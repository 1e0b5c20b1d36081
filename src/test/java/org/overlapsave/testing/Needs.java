package org.overlapsave.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceInfo.Kind;

/** What a test needs beyond a JDK. Without it the test skips, but in CI it fails. */
public final class Needs {
  private Needs() {}

  /** Skips, or fails in CI, with the advice unless the thing is present. */
  public static void that(boolean present, String advice) {
    if (present) {
      return;
    }
    if (Boolean.getBoolean("ols.ci")) {
      fail(advice);
    }
    System.err.println("Skipped: " + advice);
    abort(advice);
  }

  /** Returns the device that {@code cpu} or {@code jvm} selects. */
  public static Device device(String kind) {
    that(
        !kind.equals("cpu")
            || Devices.all().stream().anyMatch(device -> device.info().kind() == Kind.CPU),
        "no OpenCL CPU device; install PoCL (Debian: apt install pocl-opencl-icd)");
    return Devices.select(kind);
  }
}
