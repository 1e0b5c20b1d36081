package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Wrapped;

/** Signals of several tiles, whose loudness a GPU measures while the next tile is on its way. */
class UploadTest {
  /** A search has four tiles of 8 MiB, and one that is short enough for the host to scan. */
  private static final int LENGTH = 8_600_000;

  private final List<String> calls = new ArrayList<>();

  private FilterBank open() {
    return FilterBank.real(new float[] {1, 0.5f})
        .past(1)
        .open(
            () ->
                Wrapped.asGpu(
                    Needs.openCl(),
                    (method, arguments, real) -> {
                      calls.add(method);
                      return real.call();
                    }));
  }

  @Test
  void theNextTileIsSentBeforeTheKernelsOfOneAreQueued() {
    try (FilterBank bank = open()) {
      assertThat(bank.detect(Samples.real(new float[LENGTH]), Search.atLeast(1))).isEmpty();
    }
    calls.retainAll(List.of("write", "detect"));
    assertThat(String.join(" ", calls))
        .isEqualTo("write write detect write detect write detect write detect detect");
  }

  @Test
  void noTransferIsUnderWayWhileKernelsAreTimed() {
    try (FilterBank bank = open()) {
      bank.timeKernels(() -> bank.convolve(Samples.real(new float[LENGTH])));
    }
    calls.retainAll(List.of("write", "read", "finish", "timed"));
    // From the second tile on, all three slots have a queue.
    String[] betweenLaunches = String.join(" ", calls).split(" timed");
    assertThat(betweenLaunches).hasSizeGreaterThan(4);
    assertThat(Arrays.copyOfRange(betweenLaunches, 1, betweenLaunches.length - 1))
        .allMatch(before -> before.endsWith("finish finish finish"));
  }

  @Test
  void eachTileIsScaledByItsOwnLoudness() {
    float[] signal = new float[LENGTH];
    Arrays.fill(signal, 1);
    // Without scaling, a transform's sums of these would overflow.
    Arrays.fill(signal, 3_000_000, 3_010_000, 1e38f);
    try (FilterBank bank = open()) {
      Samples output = bank.convolve(Samples.real(signal)).get(0);
      for (int n : new int[] {1_000_000, 2_500_000, 3_005_000, 5_000_000, LENGTH - 1}) {
        double wanted = signal[n] + 0.5 * signal[n - 1];
        assertThat(output.re(n)).isCloseTo(wanted, within(1e-5 * wanted));
      }
    }
    assertThat(calls).contains("startPeaks");
  }

  @Test
  void theFirstBadSampleIsNamedFromOneReadingOfTheSource() {
    float[] signal = new float[LENGTH];
    signal[8_000_001] = Float.NaN;
    signal[LENGTH - 1] = Float.POSITIVE_INFINITY;
    AtomicLong readings = new AtomicLong();
    SignalSource source =
        Way.source(
            SampleType.F32,
            LENGTH,
            (position, into) -> {
              if (position <= 8_000_001 && 8_000_001 < position + into.length()) {
                readings.incrementAndGet();
              }
              Samples.real(signal).slice(position.intValue(), into.length()).copyTo(into);
            });
    try (FilterBank bank = open()) {
      assertThatThrownBy(() -> bank.detect(source, Search.atLeast(1)))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("sample 8000001 of the signal is NaN");
    }
    assertThat(readings).hasValue(1);
  }

  @Test
  void aBadSampleIsNamedWithItsChannel() {
    float[][] channels = new float[700][9000];
    channels[432][77] = Float.NaN;
    try (FilterBank bank = open()) {
      assertThatThrownBy(() -> bank.detect(HostRows.of(channels, false), Search.atLeast(1)))
          .hasMessageContaining("sample 77 of channel 432 is NaN");
    }
  }
}
