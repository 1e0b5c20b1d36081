package org.overlapsave.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;
import org.overlapsave.testing.Wrapped;

/** The device's clock is scripted, so the statistics have known values. */
class SamplerTest {
  private static final Point POINT =
      new Point(new Case(Variant.R2R_PP, Precision.DOUBLE, 1000, 9, 2), Method.SHARED, 256);
  private static final int AMPLE_MS = 60_000;

  private final List<String> calls = new ArrayList<>();

  /** The first run through JMH is warm-up. */
  private int timedRuns = -1;

  @BeforeAll
  static void shareTheMachineWithOtherBenchmarks() {
    System.setProperty("jmh.ignoreLock", "true");
  }

  @AfterAll
  static void restore() {
    System.clearProperty("jmh.ignoreLock");
  }

  @Test
  void aSteadyPointTakesOneBatchAndWarmUpIsNotAmongThem() {
    Timing timing = measure(new Sampling(AMPLE_MS, false), run -> 2.0);
    assertThat(timing.runs()).isEqualTo(10);
    assertThat(timing.deviceMs()).isEqualTo(2.0);
    assertThat(timing.converged()).isTrue();
    assertThat(timing.hostMs()).isPositive();
    assertThat(timing.relError()).isLessThan(1e-14);
    assertThat(Collections.frequency(calls, "poison")).isOne();
  }

  @Test
  void aNoisyPointIsSampledUntilItsErrorIsUnderOnePercent() {
    Timing timing = measure(new Sampling(AMPLE_MS, false), run -> run % 2 == 0 ? 0.9 : 1.1);
    // 1.96 * 0.1 / sqrt(n) < 0.01 from n = 385.
    assertThat(timing.runs()).isBetween(385, 2 * 385).isEqualTo(timedRuns);
    assertThat(timing.deviceMsError()).isLessThan(0.01 * timing.deviceMs());
  }

  @Test
  void aSpentBudgetStillGivesThreeRunsEachAfterItsOwnFlush() {
    Timing timing = measure(new Sampling(0, true), run -> run + 1);
    assertThat(timing.runs()).isEqualTo(3);
    assertThat(timing.converged()).isFalse();
    assertThat(timing.deviceMs()).isEqualTo(2.0);
    // Student's t for 2 degrees of freedom is 4.3027, and the variance of 1 to 3 is 1.
    assertThat(timing.deviceMsError()).isCloseTo(4.3027 / Math.sqrt(3), within(1e-3));
    assertThat(String.join(" ", calls)).contains("poison finish timed convolve ".repeat(3));
  }

  @Test
  void aRoundVerifiesTheFirstPointOfEachKernel() {
    Point longer =
        new Point(new Case(Variant.R2R_PP, Precision.DOUBLE, 2000, 33, 3), Method.SHARED, 256);
    List<Point> points = List.of(POINT, longer, new Point(longer.of(), Method.FFT, 256));
    List<Timing> timings = new ArrayList<>();

    try (Sampler sampler =
        new Sampler(
            FaultyWorker.asCpu(Devices.select("jvm")), Catalog.BUILT_IN, new Sampling(0, false))) {
      Timing last = sampler.measure(new Batch(3, points), timings::add);
      timings.add(last);
    }

    assertThat(timings)
        .extracting(timing -> timing.relError() < 1e-14)
        .containsExactly(true, false, true);
    assertThat(timings.get(1).relError()).isNaN();
    assertThat(timings).allMatch(timing -> timing.deviceMs() > 0);
  }

  @Test
  void anErrorInsideJmhKeepsItsMessage() {
    IntToDoubleFunction broken =
        run -> {
          throw new DeviceException("out of resources");
        };
    assertThatThrownBy(() -> measure(new Sampling(0, false), broken))
        .hasMessage("out of resources");
  }

  @Test
  void theBandwidthOfAProcessorWithALargeCacheIsMeasuredInsideAJobsMemory() {
    long cache = 300L << 20;
    DeviceInfo server =
        new DeviceInfo("server", DeviceInfo.Kind.CPU, "", 64, 1L << 40, 1L << 38, cache, true);
    List<Long> written = new ArrayList<>();
    Device real =
        Wrapped.jvm(
            (method, arguments, call) -> {
              if (method.equals("poison")) {
                return written.add((Long) arguments[1]);
              }
              Object result = call.call();
              return method.equals("timed") ? (Object) 250.0 : result;
            });
    Device device =
        Wrapped.wrap(
            Device.class,
            real,
            (method, arguments, call) ->
                switch (method) {
                  case "info" -> server;
                  case "allocate" -> real.allocate(1);
                  default -> call.call();
                });
    try (Sampler sampler = new Sampler(device, Catalog.BUILT_IN, new Sampling(AMPLE_MS, false))) {
      assertThat(sampler.writeBandwidth()).isCloseTo(4.0 * written.get(0), within(1.0));
    }
    assertThat(written).allSatisfy(bytes -> assertThat(bytes).isBetween(4 * cache, 3L << 30));
  }

  private Timing measure(Sampling sampling, IntToDoubleFunction clock) {
    Device device =
        Wrapped.jvm(
            (method, arguments, real) -> {
              calls.add(method);
              Object result = real.call();
              return method.equals("timed") && insideBenchmark()
                  ? (Object) clock.applyAsDouble(timedRuns++)
                  : result;
            });
    try (Sampler sampler = new Sampler(device, Catalog.BUILT_IN, sampling)) {
      return sampler.measure(POINT);
    }
  }

  private static boolean insideBenchmark() {
    String benchmark = PointBenchmark.class.getName();
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(benchmark)));
  }
}
