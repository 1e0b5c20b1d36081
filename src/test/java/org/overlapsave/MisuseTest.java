package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.device.Device;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;

/** Bad input, closing and threads. */
class MisuseTest {
  private static final Scenario JOB =
      Scenario.plain(
          Noise.signal(SampleType.F32, 3000, 1),
          Noise.filters(SampleType.F32, 9, 2, 1),
          Post.VALUE);

  private static BankBuilder builder(String kind) {
    Needs.device(kind);
    return JOB.builder(kind).method(Method.SHARED).convLength(256);
  }

  private static void refused(Runnable call, String cause) {
    assertThatThrownBy(call::run).isInstanceOf(InputException.class).hasMessageContaining(cause);
  }

  @Test
  void badFiltersAndOptionsAreRefusedByName() {
    refused(() -> FilterBank.of(List.of()).open(), "at least one filter");
    refused(() -> FilterBank.real(new float[0]).open(), "filter 0 has 0");
    refused(() -> builder("jvm").decimate(0), "decimation");
    refused(() -> builder("jvm").shift(Double.NaN), "shift");
    refused(() -> builder("jvm").rate(0), "rate");
    refused(() -> FilterBank.complex(new float[3]), "pairs");
    refused(
        () -> FilterBank.real(new double[2], new double[] {0, Double.NaN}).open(),
        "sample 1 of filter 1 is NaN");
    refused(() -> builder("jvm").past(9).open(), "past is 0 to 8");
    refused(() -> builder("jvm").past(1).mode(Mode.FULL).open(), "mode same");
    refused(() -> builder("jvm").step(0), "step");
    refused(() -> builder("jvm").convLength(300).open(), "not a power of two");
    refused(
        () -> builder("jvm").memoryLimit(1000).open(),
        "need 16384 bytes on jvm, but the memory limit is 1000");
  }

  @Test
  void badCallsAreRefusedByName() {
    Samples signal = JOB.signal();
    try (FilterBank bank = builder("jvm").open();
        FilterBank paired = builder("jvm").paired(true).open();
        FilterBank unequal =
            FilterBank.real(new float[3], new float[4]).mode(Mode.FULL).device("jvm").open();
        FilterBank complex = FilterBank.complex(new float[2]).device("jvm").open()) {
      refused(() -> bank.convolve(new float[0]), "empty");
      refused(() -> bank.convolve(signal, new float[1][3000]), "each of 2 filters, but has 1");
      refused(() -> bank.convolve(signal, new float[2][2999]), "3000 samples of f32, but has 2999");
      refused(() -> bank.convolve(signal, new double[2][3000]), "has 3000 of f64");
      refused(() -> complex.convolve(new float[4]), "Samples.complex");
      refused(() -> complex.detect(signal, Search.all()), "power or the magnitude");
      refused(() -> bank.detect(signal, Search.atLeast(1, 2, 3)), "3 thresholds for 2 filters");
      refused(() -> Search.atLeast(Double.NaN), "NaN");
      refused(() -> bank.stream(SampleType.F64).push(signal), "takes f64");
      refused(
          () -> bank.stream(SampleType.F32).push(signal, List.of(signal.slice(0, 1), signal)),
          "2996");
      refused(
          () -> bank.convolve(new float[][] {new float[5], new float[6]}),
          "channel 1 has 6 samples");
      refused(
          () -> bank.convolve(new float[][] {{1, 2}, {3, Float.NaN}}),
          "sample 1 of channel 1 is NaN");
      refused(() -> paired.convolve(signal), "1 channels and 2 filters");
      refused(() -> unequal.convolve(signal), "3 to 4 taps");
      refused(() -> unequal.stream(SampleType.F32), "use mode same");
      refused(() -> bank.stream(SampleType.F32, 2).push(signal), "in 2 channels");
      refused(() -> bank.deviceBuffer(SampleType.CF64, 1 << 30, 1 << 30), "do not fit");
    }
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void theFirstSampleThatIsNotFiniteIsNamedAndTheBankGoesOn(String kind) {
    float[] values = new float[3_000_000];
    values[2_500_001] = Float.NEGATIVE_INFINITY;
    values[2_600_000] = Float.NaN;
    Samples bad = Samples.real(values);
    String message = "sample 2500001 of the signal is -Infinity";
    try (FilterBank bank = builder(kind).open()) {
      refused(() -> bank.convolve(bad), message);
      refused(() -> bank.deviceBuffer(SampleType.F32, 1, values.length).write(0, 0, bad), message);
      PinnedBuffer pinned = bank.pinnedBuffer(SampleType.F32, 1, values.length);
      pinned.write(0, 0, bad);
      refused(() -> bank.detect(pinned, Search.atLeast(1)), message);
      JOB.assertAnswer(bank.convolve(JOB.signal()));
    }
  }

  @Test
  void aRefusedBlockLeavesAStreamAsItWas() {
    try (FilterBank bank = FilterBank.real(new float[] {1, 1}).device("jvm").open()) {
      ConvolutionStream stream = bank.stream(SampleType.F32);
      stream.push(Samples.real(new float[] {1, 2}));
      refused(() -> stream.push(Samples.real(new float[] {7, Float.NaN})), "sample 3 of");
      assertThat(stream.push(Samples.real(new float[] {4})).get(0).re(0)).isEqualTo(6);
      stream.finish();
      assertThatIllegalStateException().isThrownBy(stream::finish);
    }
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void closingFreesEverythingAndLaterUseThrows(String kind) {
    Device device = Needs.device(kind);
    long before = device.allocatedBytes();
    FilterBank bank = builder(kind).open();
    PinnedBuffer pinned = bank.pinnedBuffer(SampleType.F32, 1, 10);
    DeviceBuffer resident = bank.deviceBuffer(SampleType.F32, 2, 10);
    ConvolutionStream stream = bank.stream(SampleType.F32);
    bank.convolve(pinned, resident);
    bank.close();
    bank.close();
    assertThat(device.allocatedBytes()).isEqualTo(before);
    List<Runnable> uses =
        List.of(
            () -> bank.convolve(JOB.signal()),
            () -> bank.detect(JOB.signal(), Search.all()),
            () -> bank.convolve(pinned, resident),
            () -> bank.pinnedBuffer(SampleType.F32, 1, 1),
            () -> bank.stream(SampleType.F32),
            () -> stream.push(JOB.signal()),
            () -> pinned.access(0, row -> row.re(0)),
            () -> pinned.read(0),
            () -> resident.read(0));
    for (Runnable use : uses) {
      assertThatIllegalStateException().isThrownBy(use::run).withMessageContaining("closed");
    }
  }

  @Test
  void pinnedMemoryOutlastsACloseFromAnotherThread() {
    FilterBank bank = builder(Needs.OPEN_CL).open();
    PinnedBuffer pinned = bank.pinnedBuffer(SampleType.F32, 1, 10_000_000);
    pinned.access(
        0,
        row -> {
          CompletableFuture.runAsync(bank::close).join();
          row.set(9_999_999, 5, 0);
          assertThat(row.re(9_999_999)).isEqualTo(5);
        });
    assertThatIllegalStateException().isThrownBy(() -> pinned.read(0));
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void threadsShareABankUntilItCloses(String kind) throws InterruptedException {
    CountDownLatch working = new CountDownLatch(12);
    List<CompletableFuture<Void>> threads;
    try (FilterBank bank = builder(kind).open()) {
      Runnable loop =
          () -> {
            while (true) {
              working.countDown();
              JOB.assertAnswer(bank.convolve(JOB.signal()));
            }
          };
      threads =
          IntStream.range(0, 3)
              .mapToObj(i -> CompletableFuture.runAsync(loop, task -> new Thread(task).start()))
              .toList();
      assertThat(working.await(1, TimeUnit.MINUTES)).isTrue();
    }
    threads.forEach(
        thread ->
            assertThatThrownBy(thread::join).hasRootCauseMessage("the filter bank is closed"));
  }

  @Test
  void aSinkThatCallsItsBankIsRefusedOnEveryThread() {
    Samples signal = Samples.real(new float[1 << 20]);
    try (FilterBank bank = builder("jvm").open()) {
      assertThatIllegalStateException()
          .isThrownBy(
              () -> bank.convolve(Way.source(signal), (filter, at, part) -> bank.convolve(part)))
          .withMessageContaining("must not call");
    }
  }
}
