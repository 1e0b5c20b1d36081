package org.overlapsave.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.SpanCase;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Methods;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Faults;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Slow;

/** The device under test, posing as a GPU with 48 KB of local memory that no settings know. */
@Slow
class OtherGpuTest {
  private static final Plan PLAN =
      SpanCase.plan(SampleType.CF32, Post.VALUE, Method.SHARED, 1024, 65);

  /** Intel's CPU runtime needs this option, which it does not get while it poses as a GPU. */
  private static final Faults SAFE_ON_INTEL =
      new Faults() {
        @Override
        public String options(Build build) {
          return build.with("SUBTRACT_TO_NEGATE", true).options();
        }
      };

  @TempDir Path folder;

  @Test
  void halvedTransformsMatchTheDirectSum() {
    ClDevice device = FaultyDevice.unknownGpu(SAFE_ON_INTEL, folder);
    Plan real = SpanCase.plan(SampleType.F32, Post.VALUE, Method.SHARED, 8192, 1);
    SpanCase.oddShapes(real, 2).forEach(shape -> shape.verify(device, 1 << 20));
    // With this many taps, the first half of each segment is all aliased.
    new SpanCase(real.with(real.operation().withFilterLength(4200)), 9001, 2100, 9001, 2)
        .verify(device, 1 << 20);

    assertThat(device.admitted(real).builds(false).get(0).kernel()).isEqualTo("shared_halved");
    assertThat(device.faults()).isEmpty();
  }

  @Test
  void halvesThatWaitInLocalMemoryServeChannelsShiftsAndScaling() {
    ClDevice device = FaultyDevice.unknownGpu(SAFE_ON_INTEL, folder);
    KernelSettings settings =
        device.settings.with(Map.of("largest-group", "32", "halved.cf32.1024", "32 1 1 16 1 0 1"));
    Set<Feature> features = Set.of(Feature.SHIFTED, Feature.CHANNELS, Feature.PAIRED);
    Plan plan =
        new Plan(
            new Operation(
                SampleType.CS16, Precision.SINGLE, true, 300, 3, Step.of(Post.VALUE), features),
            Method.SHARED,
            2048);

    assertThat(Methods.of(plan, settings).orElseThrow().builds(true).get(0).options())
        .contains("STASHED=1");
    try (Rig rig = new Rig(device.running(each -> Methods.of(each, settings)));
        Trial trial = rig.trial(plan, Tile.of(2, 3, 1501), true)) {
      assertThat(trial.verifyWhole()).isLessThan(1e-6);
    }
  }

  @Test
  void columnsOf64ValuesMatchTheDirectSum() {
    ClDevice device = FaultyDevice.unknownGpu(SAFE_ON_INTEL, folder);
    KernelSettings settings =
        device.settings.with(Map.of("column-bits.single", "6", "row-length.single", "256"));
    Plan plan = SpanCase.plan(SampleType.F32, Post.VALUE, Method.FFT, 16384, 290);

    assertThat(Methods.of(plan, settings).orElseThrow().builds(false).get(0).options())
        .contains("LOG_E=6");
    try (Rig rig = new Rig(device.running(each -> Methods.of(each, settings)));
        Trial trial = rig.trial(plan, Tile.of(1, 2, 43_001))) {
      assertThat(trial.verifyWhole()).isLessThan(1e-6);
    }
  }

  @Test
  void bandwidthIsMeasuredOnceAndDecidesTheCost() throws IOException {
    AtomicInteger fills = new AtomicInteger();
    Faults counting =
        new Faults() {
          @Override
          public void beforeLaunch(Build build) {
            fills.addAndGet(build.kernel().equals("fill") ? 1 : 0);
          }
        };
    assertThat(FaultyDevice.unknownGpu(counting, folder).obstacle(PLAN)).isEmpty();
    assertThat(fills).hasValue(0);
    cost(counting);
    assertThat(fills.getAndSet(0)).isPositive();
    Path file;
    try (Stream<Path> files = Files.list(folder)) {
      file = files.findFirst().orElseThrow();
    }

    Files.writeString(file, "2");
    double slow = cost(counting);
    Files.writeString(file, "4");
    assertThat(slow / cost(counting)).isBetween(1.9, 2.0);
    assertThat(fills).hasValue(0);

    Files.writeString(file, "damaged");
    assertThat(cost(counting)).isPositive().isFinite();
    assertThat(fills).hasPositiveValue();
  }

  private double cost(Faults faults) {
    ClDevice device = FaultyDevice.unknownGpu(faults, folder);
    assertThat(device.obstacle(PLAN)).isEmpty();
    return device.cost(PLAN, Tile.of(1, 32, 1 << 21));
  }

  @Test
  void selectorHoldsADeviceToThePortableSettings() {
    Device own = Needs.openCl();
    ClDevice portable = (ClDevice) Devices.select(Needs.OPEN_CL + "+portable");

    assertThat(portable.info()).isEqualTo(own.info());
    assertThat(portable.kernels()).isNotEqualTo(own.kernels()).endsWith("portable settings");
    assertThat(portable.settings.ptx()).isFalse();
    assertThat(portable.settings.localBytes()).isEqualTo(portable.context.hardware.localBytes());
    assertThatThrownBy(() -> new Tuner(portable, line -> {}))
        .hasMessageContaining("cannot be tuned");
    assertThatThrownBy(() -> Devices.select("jvm+portable")).isInstanceOf(InputException.class);
  }
}
