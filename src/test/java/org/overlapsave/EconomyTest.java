package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Wrapped;

/** What a bank asks of its device, seen through a spy that poses as a GPU without double. */
class EconomyTest {
  private final List<String> calls = new ArrayList<>();
  private long sent;

  private Object note(String method, Object[] arguments, Callable<Object> real) throws Exception {
    calls.add(method);
    sent += method.equals("write") ? (long) (int) arguments[3] * (int) arguments[4] : 0;
    return real.call();
  }

  private FilterBank open(Post post, int filterCount) {
    return open(FilterBank.of(Noise.filters(SampleType.CF32, 257, filterCount, 1)).post(post));
  }

  private FilterBank open(BankBuilder builder) {
    return builder.open(() -> Wrapped.asGpu(Needs.device("jvm"), this::note));
  }

  @Test
  void manyChannelsAreOneLaunch() {
    try (FilterBank bank = open(Post.VALUE, 2)) {
      bank.convolve(Noise.signal(SampleType.CF32, 100 * 500, 1).split(100));
    }
    assertThat(Collections.frequency(calls, "convolve")).isOne();
  }

  @Test
  void oneLongFilterDoesNotLengthenTheShortOnes() {
    List<Samples> filters = new ArrayList<>(Noise.filters(SampleType.F32, 9, 40, 1));
    filters.add(17, Noise.signal(SampleType.F32, 100_000, 1));
    try (FilterBank bank = open(FilterBank.of(filters))) {
      long before = Needs.device("jvm").allocatedBytes();
      bank.detect(Noise.signal(SampleType.F32, 200_000, 2), Search.atLeast(1e4));
      // Padded to one length, the spectra alone would take 41 MB or more.
      assertThat(Needs.device("jvm").allocatedBytes() - before).isLessThan(10_000_000);
    }
    assertThat(Collections.frequency(calls, "prepare")).isEqualTo(2);
  }

  @Test
  void aStreamDoesNotSendItsHistoryAgainWithEachBlock() {
    Samples block = Noise.signal(SampleType.F32, 100, 1);
    try (FilterBank bank = open(FilterBank.of(Noise.filters(SampleType.F32, 3000, 1, 1)))) {
      ConvolutionStream stream = bank.stream(SampleType.F32);
      for (int i = 0; i < 300; i++) {
        stream.push(block);
      }
    }
    assertThat(sent).isBetween(300L * 100, 3 * 300L * 100);
  }

  @Test
  void anOrdinarySearchDoesNotLookForLoudSegments() {
    try (FilterBank bank = open(Post.POWER, 4)) {
      assertThat(bank.detect(Noise.signal(SampleType.CF32, 50_000, 2), Search.atLeast(900)))
          .isNotEmpty();
    }
    assertThat(calls).containsOnlyOnce("prepare", "detect").doesNotContain("peaks", "startPeaks");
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
  void searchesWithoutAThresholdDoNotLookForLoudSegmentsInOrdinaryData() {
    Samples noise = Noise.signal(SampleType.CF32, 50_000, 2);
    try (FilterBank bank = open(Post.POWER, 5)) {
      for (Search search :
          List.of(
              Search.all().top(10),
              Search.all().peaks(5),
              Search.all().peaks(5).top(10).harmonics(1, 4))) {
        assertThat(bank.detect(noise, search)).isNotEmpty();
      }
    }
    assertThat(calls).contains("sum").doesNotContain("peaks", "startPeaks", "read");
  }

  @Test
  void aBankRemembersHowManyHitsItsSearchesHave() {
    Samples noise = Noise.signal(SampleType.CF32, 100_000, 2);
    try (FilterBank bank = open(Post.POWER, 4)) {
      bank.detect(noise, Search.atLeast(0));
      calls.clear();
      assertThat(bank.detect(noise, Search.atLeast(0)).size()).isEqualTo(400_000);
    }
    assertThat(calls).containsOnlyOnce("detect");
  }

  @Test
  void aBankThatDoesNotFitIsNotPreparedAgainForEachWindow() {
    Samples noise = Noise.signal(SampleType.CF32, 20_000, 2);
    BankBuilder builder =
        FilterBank.of(Noise.filters(SampleType.CF32, 33, 200, 1)).post(Post.POWER).convLength(8192);
    try (FilterBank bank = open(builder.memoryLimit(8 << 20))) {
      bank.detect(noise, Search.atLeast(1e9));
      int parts = Collections.frequency(calls, "prepare");
      calls.clear();
      assertThat(bank.detect(noise, Search.all().peaks(20).top(10))).hasSize(10);
      // The first part is also prepared for the kernels that store dense results.
      assertThat(Collections.frequency(calls, "prepare")).isBetween(2, parts + 1);
    }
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
