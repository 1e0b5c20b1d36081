package org.overlapsave.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.util.stream.Stream;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceInfo.Kind;

/** What a test needs beyond a JDK. Without it the test skips, but in CI it fails. */
public final class Needs {
  /** Selects the OpenCL device under test: {@code -Dols.device}, or else the CPU. */
  public static final String OPEN_CL = System.getProperty("ols.device", "cpu");

  /** For {@code @MethodSource}: runs a test with each selector of {@link #devices}. */
  public static final String DEVICES = "org.overlapsave.testing.Needs#devices";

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

  /** Returns the OpenCL device under test. */
  public static Device openCl() {
    return device(OPEN_CL);
  }

  /** The selectors of {@code jvm} and of the OpenCL device under test; see {@link #DEVICES}. */
  public static Stream<String> devices() {
    return Stream.of("jvm", OPEN_CL);
  }

  /** Returns the device that a selector names. Only a missing {@code cpu} may skip a test. */
  public static Device device(String kind) {
    that(
        !kind.equals("cpu")
            || Devices.all().stream().anyMatch(device -> device.info().kind() == Kind.CPU),
        "no OpenCL CPU device; install PoCL (Debian: apt install pocl-opencl-icd)");
    return Devices.select(kind);
  }
}
