package org.overlapsave.internal.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.overlapsave.model.Method.FFT;
import static org.overlapsave.model.Method.SHARED;
import static org.overlapsave.model.Post.DERIVATIVE;
import static org.overlapsave.model.Post.POWER;
import static org.overlapsave.model.Post.VALUE;
import static org.overlapsave.model.SampleType.CF32;
import static org.overlapsave.model.SampleType.CF64;
import static org.overlapsave.model.SampleType.F32;
import static org.overlapsave.model.SampleType.F64;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;

/** What every device must do. */
class DeviceTest {
  /** Each variant of each method and each length, but not their product: a plan is a build. */
  private static final List<Plan> PLANS =
      List.of(
          Launch.plan(F32, DERIVATIVE, SHARED, 256, 1),
          Launch.plan(CF32, POWER, SHARED, 512, 1),
          Launch.plan(CF32, DERIVATIVE, SHARED, 1024, 1),
          Launch.plan(F32, VALUE, SHARED, 2048, 1),
          Launch.plan(CF64, VALUE, SHARED, 4096, 1),
          Launch.plan(CF32, VALUE, SHARED, 8192, 1),
          Launch.plan(CF32, VALUE, FFT, 1024, 1),
          Launch.plan(CF32, DERIVATIVE, FFT, 1024, 1),
          Launch.plan(F32, VALUE, FFT, 2048, 1),
          Launch.plan(F32, DERIVATIVE, FFT, 2048, 1),
          Launch.plan(F32, DERIVATIVE, FFT, 16384, 1),
          Launch.plan(F32, POWER, FFT, 16384, 1),
          Launch.plan(F64, VALUE, FFT, 1 << 17, 1));

  static Stream<Arguments> plans() {
    return Stream.of("cpu", "jvm")
        .flatMap(kind -> PLANS.stream().map(plan -> Arguments.of(kind, plan)));
  }

  @ParameterizedTest
  @MethodSource("plans")
  void oddShapesMatchTheDirectSum(String kind, Plan plan) {
    Device device = Needs.device(kind);
    long before = device.allocatedBytes();
    for (Launch launch : Launch.oddShapes(plan, 4)) {
      launch.verify(device, 64 << 20);
      if (plan.method() == FFT) {
        launch.verify(device, 3 * plan.spectrumBytes());
      }
    }
    assertThat(device.allocatedBytes()).isLessThanOrEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "jvm"})
  void outputPastTwoGibibytesIsRight(String kind) {
    Device device = Needs.device(kind);
    Plan plan = Launch.plan(CF32, VALUE, SHARED, 8192, 33);
    int length = (1 << 21) + 1;
    Needs.that(
        Rig.obstacle(device, plan, length, 130).isEmpty(), "this test needs 3 GB on " + kind);
    try (Rig rig = new Rig(device);
        Trial trial = rig.trial(plan, length, 130)) {
      assertThat(trial.verify()).isLessThan(1e-6);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "jvm"})
  void caseThatDoesNotFitNamesBothSizes(String kind) {
    Device device = Needs.device(kind);
    assertThat(Rig.obstacle(device, Launch.plan(CF32, VALUE, SHARED, 1024, 33), 1 << 30, 1024))
        .hasValueSatisfying(
            reason ->
                assertThat(reason)
                    .contains("8796093022208 bytes", "has " + device.info().largestBufferBytes()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "jvm"})
  void rescaleIsExactAndReportsPeaks(String kind) {
    Device device = Needs.device(kind);
    ByteBuffer host = ByteBuffer.allocateDirect(32).order(ByteOrder.nativeOrder());
    Samples.real(new float[] {9, 1, -3, 9, 0x1p-100f, 0x1p-99f, 9, 9})
        .copyTo(Samples.of(F32, host));
    try (Queue queue = device.queue(0);
        Memory memory = device.allocate(32)) {
      queue.write(host, memory, 0);
      assertThat(queue.rescale(new Plane(memory, F32, 1, 3), 2, new int[] {-2, 200}))
          .containsExactly(3, 0x1p-99);
      queue.read(new Plane(memory, F32, 0, 8), 1, 8, host, 8);
      queue.finish();
    }
    float[] after = new float[8];
    host.asFloatBuffer().get(after);
    assertThat(after).containsExactly(9, 0.25f, -0.75f, 9, 0x1p100f, 0x1p101f, 9, 9);
  }
}
