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
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Slow;

/** What every device must do. */
class DeviceTest {
  /** Each variant of each method and each length, but not their product: a plan is a build. */
  private static final List<Plan> PLANS =
      List.of(
          SpanCase.plan(F32, DERIVATIVE, SHARED, 256, 1),
          SpanCase.plan(CF32, POWER, SHARED, 512, 1),
          SpanCase.plan(CF32, DERIVATIVE, SHARED, 1024, 1),
          SpanCase.plan(F32, VALUE, SHARED, 2048, 1),
          SpanCase.plan(CF64, VALUE, SHARED, 4096, 1),
          SpanCase.plan(CF32, VALUE, SHARED, 8192, 1),
          SpanCase.plan(CF32, VALUE, FFT, 1024, 1),
          SpanCase.plan(CF32, DERIVATIVE, FFT, 1024, 1),
          SpanCase.plan(F32, VALUE, FFT, 2048, 1),
          SpanCase.plan(F32, DERIVATIVE, FFT, 2048, 1),
          SpanCase.plan(F32, DERIVATIVE, FFT, 16384, 1),
          SpanCase.plan(F32, POWER, FFT, 16384, 1),
          SpanCase.plan(F64, VALUE, FFT, 1 << 17, 1));

  static Stream<Arguments> plans() {
    return Stream.of(Needs.OPEN_CL, "jvm")
        .flatMap(kind -> PLANS.stream().map(plan -> Arguments.of(kind, plan)));
  }

  @ParameterizedTest
  @MethodSource("plans")
  void oddShapesMatchTheDirectSum(String kind, Plan plan) {
    Device device = Needs.device(kind);
    long before = device.allocatedBytes();
    for (SpanCase launch : SpanCase.oddShapes(plan, 4)) {
      launch.verify(device, 64 << 20);
      if (plan.method() == FFT) {
        launch.verify(device, 3 * plan.spectrumBytes());
      }
    }
    assertThat(device.allocatedBytes()).isLessThanOrEqualTo(before);
  }

  @Slow
  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void outputPastTwoGibibytesIsRight(String kind) {
    Device device = Needs.device(kind);
    Plan plan = SpanCase.plan(CF32, VALUE, SHARED, 8192, 33);
    int length = (1 << 21) + 1;
    Needs.that(
        Rig.obstacle(device, plan, Tile.of(1, 130, length)).isEmpty(),
        "this test needs 3 GB on " + kind);
    try (Rig rig = new Rig(device);
        Trial trial = rig.trial(plan, Tile.of(1, 130, length))) {
      assertThat(trial.verify()).isLessThan(1e-6);
    }
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void caseThatDoesNotFitNamesBothSizes(String kind) {
    Device device = Needs.device(kind);
    assertThat(
            Rig.obstacle(
                device, SpanCase.plan(CF32, VALUE, SHARED, 1024, 33), Tile.of(1, 1024, 1 << 30)))
        .hasValueSatisfying(
            reason ->
                assertThat(reason)
                    .contains("8796093022208 bytes", "has " + device.info().largestBufferBytes()));
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void peaksSeeSubnormalNumbersAndStayWithinTheirRows(String kind) {
    Device device = Needs.device(kind);
    ByteBuffer host = ByteBuffer.allocateDirect(40).order(ByteOrder.nativeOrder());
    Samples.real(new float[] {9, 1, -3, 2, 9, 0x1p-140f, 0, 0, 9, 9}).copyTo(Samples.of(F32, host));
    try (Queue queue = device.queue(0);
        Memory memory = device.allocate(40)) {
      queue.write(host, 10, new Plane(memory, F32, 0, 10), 1, 10);
      assertThat(queue.peaks(new Plane(memory, F32, 1, 4), 2, 3, new Stretches(-1, 2, 2, 3)))
          .containsExactly(1, 3, 0, 0x1p-140, 0, 0);
    }
  }
}
