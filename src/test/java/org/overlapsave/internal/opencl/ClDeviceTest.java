package org.overlapsave.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.jna.NativeLibrary;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.ClMemory;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.opencl.runtime.Compiler;
import org.overlapsave.internal.opencl.runtime.Faults;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.testing.Needs;

class ClDeviceTest {
  private static final Build FILL = Build.of("fill", Precision.SINGLE);

  private final ClDevice device = (ClDevice) Needs.openCl();

  @Test
  void errorNamesTheCallTheCodeAndTheDevice() {
    try (Memory memory = device.allocate(4);
        Queue queue = device.queue(0)) {
      Plane tooLong = new Plane(memory, SampleType.F32, 0, 2);
      assertThatThrownBy(() -> queue.write(ByteBuffer.allocateDirect(8), 2, tooLong, 1, 2))
          .isInstanceOf(DeviceException.class)
          .hasMessageContainingAll(
              "clEnqueueWriteBuffer", "CL_INVALID_VALUE", "(-30)", device.info().name());
    }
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

  /** A context in which the kernel fill is this text, where #include stands for lib/numbers.cl. */
  private ClContext withFill(String text) {
    return with(
        new Faults() {
          @Override
          public String source(Build build, String source) {
            return text.replace("#include", Sources.read("lib/numbers.cl").orElseThrow());
          }
        });
  }

  private ClContext with(Faults faults) {
    return new ClContext(device.context.hardware, faults);
  }

  /** Launches a kernel that writes a float for each work-item. */
  private static float[] launch(ClContext context, Build build, long[] groups, int[] groupSize) {
    int items = 1;
    for (int i = 0; i < groups.length; i++) {
      items *= (int) groups[i] * groupSize[i];
    }
    ByteBuffer host = Calls.direct(items * Float.BYTES);
    try (Commands commands = new Commands(context);
        ClMemory out = new ClMemory(context, host.capacity())) {
      commands.launch(build, groups, groupSize, List.of(out));
      commands.transfers().read(out, host.capacity(), host);
    }
    float[] result = new float[items];
    host.asFloatBuffer().get(result);
    return result;
  }

  @Test
  void negatedNumberSurvivesABarrier() {
    ClContext context =
        withFill(
            """
            #include
            kernel void fill(global float *out) {
              local float cells[4];
              const int i = get_local_id(0);
              cells[i] = i + 1;
              barrier(CLK_LOCAL_MEM_FENCE);
              const float kept = NEGATED(cells[3 - i]);
              barrier(CLK_LOCAL_MEM_FENCE);
              cells[i] = kept;
              barrier(CLK_LOCAL_MEM_FENCE);
              out[i] = fma(kept, 10, cells[3 - i]);
            }
            """);
    assertThat(launch(context, FILL, new long[] {1}, new int[] {4}))
        .containsExactly(-41, -32, -23, -14);
  }

  @Test
  void launchHasThreeDimensionsAndTheBuildsOwnNvidiaOption() {
    ClContext context =
        withFill(
            """
            kernel void fill(global float *out) {
              const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
              out[4 * z + 2 * y + x] = 1000 * NVIDIA + 100 * get_group_id(2) + 10 * get_local_id(1) + x;
            }
            """);
    assertThat(launch(context, FILL.with("NVIDIA", 7), new long[] {2, 1, 2}, new int[] {1, 2, 1}))
        .containsExactly(7000, 7001, 7010, 7011, 7100, 7101, 7110, 7111);
  }

  @Test
  void groupAboveTheKernelsOwnLimitIsNamed() {
    ClContext context =
        with(
            new Faults() {
              @Override
              public long largestGroup(Build build, long reported) {
                return 32;
              }
            });
    try (Commands commands = new Commands(context)) {
      commands.prepare(FILL, 32);
      assertThatThrownBy(
              () -> commands.launch(FILL, new long[] {1, 1}, new int[] {8, 8}, List.of()))
          .isInstanceOf(DeviceException.class)
          .hasMessageContainingAll(
              "fill", "of 64", "CL_KERNEL_WORK_GROUP_SIZE) is 32", device.info().name());
    }
  }

  @Test
  void timeIsInMillisecondsWhateverTheClockCounts() {
    assertThat(tenMillionTicks(1)).isEqualTo(10);
    assertThat(tenMillionTicks(125 / 3.0)).isCloseTo(10 * 125 / 3.0, withinPercentage(25));
  }

  /** Times work that the clock puts at 10^7 ticks. Its later readings are true, in those ticks. */
  private double tenMillionTicks(double nanosPerTick) {
    Deque<Long> first = new ArrayDeque<>(List.of(10_000_000L, 0L));
    ClContext context =
        with(
            new Faults() {
              @Override
              public long clock(long reported) {
                return first.isEmpty() ? (long) (reported / nanosPerTick) : first.remove();
              }
            });
    try (Commands commands = new Commands(context);
        ClMemory word = new ClMemory(context, Integer.BYTES)) {
      return commands.timed(() -> commands.fill(word, Integer.BYTES, 0));
    }
  }

  @Test
  void jvmKeepsItsSignalHandlers() {
    launch(
        withFill("kernel void fill(global float *out) { *out = 1; }"),
        FILL,
        new long[] {1},
        new int[] {1});
    // The JVM has one handler for these three. Drivers take the first two, and leave SIGPIPE.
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
