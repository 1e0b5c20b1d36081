package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.run.Pipeline;
import org.overlapsave.internal.run.Settings;
import org.overlapsave.internal.run.Taps;
import org.overlapsave.internal.run.Window;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;

/** What a bank asks of its device, seen through a spy that poses as a GPU without double. */
class EconomyTest {
  private static final DeviceInfo GPU =
      new DeviceInfo("Spy", DeviceInfo.Kind.GPU, "", 100, 80L << 30, 20L << 30, 0, false);

  private final List<String> calls = new ArrayList<>();

  private <T> T spy(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              calls.add(method.getName());
              Object result = method.invoke(real, arguments);
              if (result instanceof DeviceInfo) {
                return GPU;
              }
              return result instanceof Queue queue ? spy(Queue.class, queue) : result;
            }));
  }

  private FilterBank open(Post post, int filterCount) {
    Taps taps = new Taps(Noise.filters(SampleType.CF32, 257, filterCount, 1), false);
    Device device = spy(Device.class, Needs.device("jvm"));
    Pipeline pipeline = new Pipeline(device, taps, new Settings(post, 1, null, null, 0, 0));
    return new FilterBank(pipeline, length -> new Window(0, length, 0));
  }

  @Test
  void aWarmCallOnTinyUnitsIsOneWriteOneLaunchAndOneRead() {
    float[] strain = new float[4096];
    strain[7] = 1e-21f;
    try (FilterBank bank = open(Post.VALUE, 4)) {
      bank.convolve(Samples.real(strain));
      calls.clear();
      bank.convolve(Samples.real(strain));
      assertThat(calls).containsExactly("write", "convolve", "read", "finish");
    }
  }

  @Test
  void aStreamOfVaryingBlocksKeepsItsSpectra() {
    Random random = new Random(2);
    Samples noise = Noise.signal(SampleType.CF32, 8192, 2);
    try (FilterBank bank = open(Post.VALUE, 2)) {
      ConvolutionStream stream = bank.stream(SampleType.CF32);
      for (int i = 0; i < 300; i++) {
        stream.push(noise.slice(0, 1 + random.nextInt(1 << random.nextInt(14))));
      }
    }
    assertThat(Collections.frequency(calls, "prepare")).isBetween(1, 3);
    assertThat(Collections.frequency(calls, "allocate")).isLessThan(20);
  }

  @Test
  void theTopOfAllEqualDataTakesFewLaunches() {
    try (FilterBank bank = open(Post.POWER, 8)) {
      assertThat(bank.detect(Samples.real(new float[1 << 20]), Search.all().top(3))).hasSize(3);
    }
    assertThat(Collections.frequency(calls, "detect")).isBetween(1, 6);
  }

  @Test
  void aDeviceWithoutDoubleIsRefusedByName() {
    try (FilterBank bank = open(Post.VALUE, 1)) {
      assertThatThrownBy(() -> bank.convolve(Samples.real(new double[5])))
          .hasMessageContaining("Spy has no double precision");
    }
  }

  @Test
  void aBankSaysWhatItUsed() {
    try (FilterBank bank = FilterBank.real(new float[300]).device("jvm").open()) {
      assertThat(bank.lastChoice()).isEmpty();
      assertThat(bank.timeKernels(() -> bank.convolve(new float[10]))).isPositive();
      assertThat(bank.lastChoice().orElseThrow().convLength()).isEqualTo(512);
      assertThat(FilterBank.devices()).contains(bank.device());
    }
  }
}
