package org.overlapsave.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.internal.device.SpanCase;
import org.overlapsave.internal.opencl.method.ColumnPass;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.method.Layout;
import org.overlapsave.internal.opencl.method.Methods;
import org.overlapsave.internal.opencl.method.Role;
import org.overlapsave.internal.opencl.method.ShippedSettings;
import org.overlapsave.internal.opencl.method.Transform;
import org.overlapsave.internal.opencl.method.TransformMethod;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.Method;
import org.overlapsave.model.Named;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** KernelSettings, routes and plans for devices that need not be present. */
class SettingsTest {
  private static final Hardware SMALL = gpu("Small GPU", "1.0", 32 << 10, 0, false);
  private static final Hardware H100 = gpu("NVIDIA H100", "580", 48 << 10, 90, true);

  @TempDir Path folder;

  private static Hardware gpu(String name, String driver, int local, int nvidia, boolean doubles) {
    DeviceInfo info =
        new DeviceInfo(
            name, DeviceInfo.Kind.GPU, driver, 132, 1L << 36, 1L << 34, 1 << 27, doubles);
    return new Hardware(new cl_platform_id(), new cl_device_id(), info, local, 1024, nvidia, false);
  }

  private static ClDevice device(Hardware hardware) {
    return new ClDevice(
        new ClContext(hardware),
        ShippedSettings.of(hardware),
        KernelSettings.parse(""),
        Path.of("unused"));
  }

  @Test
  void everyShippedLayoutFitsItsFamily() {
    KernelSettings settings = ShippedSettings.of(H100);
    assertThat(settings.entries().keySet().stream().filter(key -> key.matches(".*\\.\\d+")))
        .hasSizeGreaterThan(40)
        .allSatisfy(
            key -> {
              String[] parts = key.replace("-pp", "").split("\\.");
              Layout layout = Layout.parse(Integer.parseInt(parts[2]), settings.entries().get(key));
              assertThat(
                      settings.holds(layout, Named.parse(SampleType.class, parts[1]).precision()))
                  .isTrue();
            });
  }

  /** The limits are those of NVIDIA's table of compute capabilities; 11.0 is not in our file. */
  @ParameterizedTest
  @CsvSource({
    "70, 96, 8192, 1",
    "75, 64, 4096, 1",
    "80, 163, 8192, 2",
    "86, 99, 8192, 1",
    "89, 99, 8192, 1",
    "100, 227, 8192, 2",
    "120, 99, 8192, 1",
    "110, 48, 4096, 1"
  })
  void otherGenerationsGetOurLayoutsWithinTheirLocalMemory(
      int capability, int kilobytes, int longest, int buffers) {
    KernelSettings settings = ShippedSettings.of(gpu("NVIDIA", "580", 48 << 10, capability, true));
    Operation operation = Operation.of(SampleType.CF32, 33, Post.VALUE);

    assertThat(settings.layout(Role.SHARED, operation, 2 * longest)).isEmpty();
    assertThat(settings.layout(Role.SHARED, operation, longest).orElseThrow().buffers())
        .isEqualTo(buffers);
    for (int length = Plan.SHORTEST; length <= longest; length *= 2) {
      Layout layout = settings.layout(Role.SHARED, operation, length).orElseThrow();
      assertThat(layout.prefetch()).isPositive();
      assertThat(layout.resident() * layout.localBytes(Precision.SINGLE))
          .isLessThanOrEqualTo(kilobytes << 10);
    }
  }

  @Test
  void unknownDeviceDoesEveryLengthWithinSmallLimits() {
    for (SampleType type : SampleType.FLOATING.toArray(SampleType[]::new)) {
      for (int length = Plan.SHORTEST; length <= Plan.LONGEST; length *= 2) {
        Plan plan = SpanCase.plan(type, Post.DERIVATIVE, Method.FFT, length, 33);
        Transform route =
            ((TransformMethod) Methods.of(plan, ShippedSettings.of(SMALL)).orElseThrow())
                .transform();
        int columnBits = route.columns().stream().mapToInt(ColumnPass::bits).sum();
        assertThat(route.rows().length() << columnBits).isEqualTo(length);
        assertThat(route.columns()).allMatch(pass -> pass.bits() > 0);
        assertThat(route.rows().localBytes(type.precision())).isLessThanOrEqualTo(32 << 10);
        assertThat(route.rows().groupSize()).isLessThanOrEqualTo(256);
      }
    }
  }

  @Test
  void whatDeviceLacksIsNamed() {
    assertThat(
            Planner.obstacle(
                device(SMALL), SpanCase.plan(SampleType.CF32, Post.VALUE, Method.SHARED, 8192, 33)))
        .hasValueSatisfying(reason -> assertThat(reason).contains("local memory", "Small GPU"));
    assertThat(
            Planner.obstacle(
                device(SMALL), SpanCase.plan(SampleType.F64, Post.VALUE, Method.FFT, 1024, 33)))
        .hasValue("Small GPU has no double precision");
  }

  @Test
  void longerFiltersGetLongerTransformsAndThenThePlane() {
    List<Plan> chosen = new ArrayList<>();
    for (int taps : new int[] {65, 385, 3073, 8000, 20_000, 1 << 20}) {
      Plan any = SpanCase.plan(SampleType.CF32, Post.VALUE, Method.FFT, 256, taps);
      chosen.add(
          Planner.rank(device(H100), any.operation(), Tile.of(1, 32, 1 << 21), null, 0).get(0));
    }
    assertThat(chosen).extracting(Plan::convLength).isSorted().doesNotHaveDuplicates();
    assertThat(chosen)
        .extracting(Plan::method)
        .containsExactly(
            Method.SHARED, Method.SHARED, Method.SHARED, Method.SHARED, Method.FFT, Method.FFT);
  }

  @Test
  void tuningFileIsReadBackUnlessStaleOrDamaged() throws IOException {
    Path path = folder.resolve("tuning.properties");
    TuningFile file = new TuningFile(path, H100);
    Map<String, String> tuned = Map.of("shared.cf32.2048", "16 1 2 8 4 0 1.9");
    List<String> messages = new ArrayList<>();
    assertThat(file.read(messages::add)).isEmpty();
    Files.writeString(path, file.text(tuned).replace("\n", "\r\n"));
    assertThat(file.read(messages::add).orElseThrow()).isEqualTo(tuned);
    assertThat(messages).isEmpty();

    assertThat(
            new TuningFile(path, gpu("NVIDIA H100", "590", 48 << 10, 90, true)).read(messages::add))
        .isEmpty();
    assertThat(messages.remove(0)).contains(path.toString(), "stale", "driver");
    for (String damaged :
        List.of(
            "",
            file.text(tuned).substring(0, 150),
            file.text(tuned).replace("16 1 2", "16 3 2"),
            "\\uZZ")) {
      Files.writeString(path, damaged);
      assertThat(file.read(messages::add)).isEmpty();
      assertThat(messages.remove(0)).contains(path.toString(), "damaged");
    }
  }
}
