package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.device.Device;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;
import org.overlapsave.testing.Needs;

/** Calls that are interrupted, banks that are never closed, and views that are kept. */
class LifetimeTest {
  private static final Scenario JOB =
      Scenario.plain(
          Noise.signal(SampleType.F32, 3000, 1),
          Noise.filters(SampleType.F32, 9, 2, 1),
          Post.VALUE);

  private static BankBuilder builder(String device) {
    Needs.device(device);
    return JOB.builder(device).method(Method.SHARED).convLength(256);
  }

  /** The signal would take days, so the test ends only if the interrupt ends the call. */
  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void anInterruptEndsACallAndLeavesTheBankUsable(String device) {
    Thread caller = Thread.currentThread();
    SignalSource endless =
        Way.source(
            SampleType.F32,
            1L << 50,
            (position, into) -> {
              if (position > 3_000_000) {
                caller.interrupt();
              }
            });
    try (FilterBank bank = builder(device).open()) {
      assertThatThrownBy(() -> bank.convolve(endless, (row, at, samples) -> {}))
          .isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      JOB.assertAnswer(bank.convolve(JOB.signal()));
    }
  }

  @Test
  void progressRisesToOneAndWhatItThrowsEndsTheCall() {
    List<Double> shares = new ArrayList<>();
    DoubleConsumer listener =
        share -> {
          if (shares.contains(1.0)) {
            throw new ArithmeticException();
          }
          shares.add(share);
        };
    try (FilterBank bank = builder("jvm").memoryLimit(1 << 15).progress(listener).open()) {
      bank.convolve(JOB.signal());
      assertThat(shares).hasSizeGreaterThan(2).isSorted().endsWith(1.0);
      assertThatThrownBy(() -> bank.convolve(JOB.signal())).isInstanceOf(ArithmeticException.class);
    }
  }

  @Test
  void banksThatAreNeverClosedDoNotPileUp() {
    Device device = Needs.openCl();
    long before = device.allocatedBytes();
    long each = 1 << 16;
    long most = 0;
    for (int i = 0; i < 300; i++) {
      FilterBank bank = builder(Needs.OPEN_CL).open();
      bank.deviceBuffer(SampleType.F32, 1, (int) each / Float.BYTES);
      most = Math.max(most, device.allocatedBytes() - before);
    }
    assertThat(most).isLessThan(100 * each);
  }

  @Test
  void aBufferOrAStreamKeepsItsBankOpen() {
    DeviceBuffer buffer = builder(Needs.OPEN_CL).open().deviceBuffer(SampleType.F32, 1, 5);
    ConvolutionStream stream = builder("jvm").open().stream(SampleType.F32);
    for (int i = 0; i < 200; i++) {
      builder("jvm").open();
    }
    assertThat(buffer.read(0).re(4)).isZero();
    assertThat(stream.push(JOB.signal())).hasSize(2);
  }

  @Test
  void aViewOfPinnedMemoryOutlastsItsBank() {
    List<Samples> kept = new ArrayList<>();
    try (FilterBank bank = builder(Needs.OPEN_CL).open()) {
      bank.pinnedBuffer(SampleType.F32, 1, 20_000_000)
          .access(0, row -> kept.add(row.slice(19_000_000, 10)));
    }
    System.gc();
    kept.get(0).set(9, 5, 0);
    assertThat(kept.get(0).re(9)).isEqualTo(5);
  }
}
