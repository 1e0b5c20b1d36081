package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;
import org.overlapsave.testing.Needs;

class ConvolutionTest {
  /** The values are those of scipy.signal.convolve and correlate for [1, 2, 3] and these taps. */
  @ParameterizedTest
  @CsvSource({
    "SAME, false, 12 123 1230",
    "FULL, false, 1 12 123 1230 2300 3000",
    "VALID, false, 123 1230",
    "SAME, true, 2100 3210 321",
    "VALID, true, 3210 321"
  })
  void aFilterLongerThanTheSignalIsAsInScipy(Mode mode, boolean correlate, String values) {
    double[] taps = {1, 10, 100, 1000};
    double[] expected =
        List.of(values.split(" ")).stream().mapToDouble(Double::parseDouble).toArray();
    try (FilterBank bank =
        FilterBank.real(taps).mode(mode).correlate(correlate).device("jvm").open()) {
      assertThat(bank.convolve(new double[] {1, 2, 3})[0]).containsExactly(expected, within(1e-9));
    }
  }

  @Test
  void fillsPlainArrays() {
    float[][] taps = {{1, 1}, {1, -1}};
    float[] signal = {1, 2, 4};
    try (FilterBank bank = FilterBank.real(taps).mode(Mode.SAME).device("jvm").open()) {
      float[][] filtered = bank.convolve(signal);
      assertThat(filtered[1]).containsExactly(new float[] {1, 1, 2}, within(1e-5f));
      float[][] pairs = new float[2][4];
      bank.convolve(Samples.complex(new float[] {1, 2, 3, 4}), pairs);
      assertThat(pairs[0]).containsExactly(new float[] {1, 2, 4, 6}, within(1e-5f));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theOutputMayBeTheSignal(boolean direct) {
    Samples signal = Noise.signal(SampleType.F32, 20_000, 3);
    Scenario job = Scenario.plain(signal, Noise.filters(SampleType.F32, 65, 1, 3), Post.VALUE);
    Samples both =
        direct
            ? Samples.of(
                SampleType.F32, ByteBuffer.allocateDirect(80_000).order(ByteOrder.BIG_ENDIAN))
            : Samples.allocate(SampleType.F32, 20_000);
    signal.copyTo(both);
    try (FilterBank bank = job.builder("jvm").memoryLimit(1 << 16).open()) {
      bank.convolve(both, List.of(both));
    }
    job.assertAnswer(List.of(both));
  }

  @Test
  void takesAMillionTaps() {
    Samples signal = Noise.signal(SampleType.F32, 1_200_001, 4);
    List<Samples> filters = Noise.filters(SampleType.F32, 1 << 20, 1, 4);
    try (FilterBank bank = FilterBank.of(filters).mode(Mode.FULL).device("jvm").open()) {
      Samples row = bank.convolve(signal).get(0);
      for (int from : new int[] {500_000, (1 << 20) - 8, 2_000_000}) {
        Samples expected = Direct.convolve(signal, filters.get(0), from, 16, Post.VALUE, 1);
        assertThat(Norms.squaredDistance(row.slice(from, 16), expected))
            .isLessThan(1e-12 * Norms.squared(expected));
      }
    }
  }

  @Test
  void manyPiecesOverlapOnOpenCl() {
    Needs.openCl();
    Scenario job =
        Scenario.plain(
            Noise.signal(SampleType.F32, 700_001, 5),
            Noise.filters(SampleType.F32, 9, 3, 5),
            Post.VALUE);
    try (FilterBank bank =
        job.builder(Needs.OPEN_CL).method(Method.SHARED).convLength(256).open()) {
      job.assertAnswer(bank.convolve(job.signal()));
    }
  }

  @Test
  void oneBanksOutputOnTheDeviceIsAnothersSignal() {
    try (FilterBank first = FilterBank.real(new float[] {1e-25f}).device("jvm").open();
        FilterBank second =
            FilterBank.real(new float[] {3e25f}).post(Post.POWER).device("jvm").open()) {
      DeviceBuffer signal = first.deviceBuffer(SampleType.F32, 1, 3);
      DeviceBuffer between = first.deviceBuffer(SampleType.F32, 1, 3);
      PinnedBuffer output = second.pinnedBuffer(SampleType.F32, 1, 3);
      signal.write(0, 1, Samples.real(new float[] {1, -2}));
      first.convolve(signal, between);
      second.convolve(between, output);
      float[] power = new float[3];
      output.access(0, row -> row.copyTo(Samples.real(power)));
      assertThat(power).containsExactly(new float[] {0, 9, 36}, within(1e-4f));
    }
  }

  @Test
  void aSinkGetsEachSampleOnce() {
    SignalSource source = Way.source(Noise.signal(SampleType.F32, 100_001, 6));
    AtomicLong samples = new AtomicLong();
    List<Samples> filters = Noise.filters(SampleType.F32, 5, 40, 6);
    try (FilterBank bank = FilterBank.of(filters).device("jvm").memoryLimit(1 << 16).open()) {
      bank.convolve(source, (filter, at, part) -> samples.addAndGet(part.length()));
    }
    assertThat(samples).hasValue(40 * 100_001L);
  }
}
