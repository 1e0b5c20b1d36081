package org.overlapsave.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.jna.NativeLibrary;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Compiler;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.Precision;
import org.overlapsave.testing.Needs;

class ClDeviceTest {
  private final ClDevice device = (ClDevice) Needs.openCl();

  @Test
  void errorNamesTheCallTheCodeAndTheDevice() {
    assertThatThrownBy(() -> device.allocate(1L << 50))
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll(
            "clCreateBuffer", "CL_INVALID_BUFFER_SIZE", "(-61)", device.info().name());
  }

  @Test
  void failedBuildShowsItsLog() {
    assertThatThrownBy(
            () ->
                Compiler.compile(
                    device.context,
                    "kernel void k() { no_such_name = 1; }",
                    Build.of("k", Precision.SINGLE)))
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll("clBuildProgram", "CL_BUILD_PROGRAM_FAILURE", "no_such_name");
  }

  @Test
  void jvmKeepsItsSignalHandlers() {
    // The JVM has one handler for these three. PoCL takes the first two, and leaves SIGPIPE.
    assertThat(handlerOf(11)).isEqualTo(handlerOf(8)).isEqualTo(handlerOf(13));
  }

  private static byte[] handlerOf(int signal) {
    byte[] action = new byte[256];
    NativeLibrary.getProcess()
        .getFunction("sigaction")
        .invokeInt(new Object[] {signal, null, action});
    return Arrays.copyOf(action, Long.BYTES);
  }
}
