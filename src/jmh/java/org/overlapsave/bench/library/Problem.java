package org.overlapsave.bench.library;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.FilterBank;
import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Frequency;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A job's noise, and the checks of stored output against a direct convolution. */
record Problem(
    @Nullable String device, Dimensions size, List<Samples> channels, List<Samples> filters) {
  private static final int STRETCH = 16;
  private static final int STRETCHES = 9;

  /** Shows part of an answer. */
  @FunctionalInterface
  interface Answer {
    Samples at(int row, int from, int count);
  }

  static Problem of(@Nullable String device, Dimensions size) {
    Samples[] channels = new Samples[size.channels()];
    Samples[] filters = new Samples[size.filters()];
    Parallel.forEach(
        channels.length,
        c -> channels[c] = Noise.signal(size.type(), size.length(), 1 + 7919L * c));
    Parallel.forEach(
        filters.length,
        f -> {
          int taps = size.taps(f);
          filters[f] = Samples.allocate(size.tapType(), size.padded() ? size.taps() : taps);
          Noise.fill(filters[f].slice((filters[f].length() - taps) / 2, taps), -2 - 104_729L * f);
        });
    return new Problem(device, size, List.of(channels), List.of(filters));
  }

  BankBuilder builder() {
    return FilterBank.of(filters)
        .post(size.post())
        .mode(size.mode())
        .decimate(size.decimation())
        .shift(IntStream.range(0, size.shifts()).mapToDouble(size::shift).toArray())
        .device(device);
  }

  FilterBank open() {
    return builder().open();
  }

  Samples filter(int row) {
    return filters.get(row / Math.max(1, size.shifts()) % filters.size());
  }

  /** {@return the number of a row's first sample in the full convolution} */
  int lookAhead(int row) {
    int taps = filter(row).length();
    return switch (size.mode()) {
      case SAME -> (taps - 1) / 2;
      case FULL -> 0;
      case VALID -> Math.min(taps, size.length()) - 1;
    };
  }

  int outputLength() {
    int length =
        switch (size.mode()) {
          case SAME -> size.length();
          case FULL -> size.length() + size.taps() - 1;
          case VALID -> Math.abs(size.length() - size.taps()) + 1;
        };
    return (int) Plan.ceilDiv(length, size.decimation());
  }

  /** {@return some of a row's results, from the definition} */
  Samples expected(int row, int from, int count) {
    long first = lookAhead(row) + (long) from * size.decimation();
    return expected(channels.get(row / size.rowsPerChannel()), row, first, count);
  }

  /** {@code first} counts in the full convolution. */
  Samples expected(Samples signal, int row, long first, int count) {
    int apart = size.decimation();
    int reach = size.post().reach();
    long earliest = first - (long) reach * apart;
    int start = (int) Math.min(signal.length(), Math.max(0, earliest - filter(row).length()));
    int end =
        (int) Math.max(start, Math.min(signal.length(), first + (long) (count + reach) * apart));
    Samples shifted = Samples.allocate(SampleType.CF64, end - start);
    signal.slice(start, end - start).copyTo(shifted);
    Direct.turnBack(
        shifted, Frequency.of(size.shift(row % Math.max(1, size.shifts())), 1), start, 1);
    return Direct.post(
        Direct.samples(shifted, filter(row), earliest - start, count + 2 * reach, apart),
        size.post(),
        1);
  }

  void verify(Answer answer) {
    verify(answer, outputLength(), this::expected);
  }

  /** Holds stretches from edge to edge of the first, a middle and the last row to the bound. */
  void verify(Answer answer, int length, Answer reference) {
    int count = Math.min(STRETCH, length);
    double error = 0;
    double norm = 0;
    for (int row : new int[] {0, size.rows() / 2, size.rows() - 1}) {
      for (long i = 0; i < STRETCHES; i++) {
        int from = (int) (i * (length - count) / (STRETCHES - 1));
        Samples expected = reference.at(row, from, count);
        error += Norms.squaredDistance(answer.at(row, from, count), expected);
        norm += Norms.squared(expected);
      }
    }
    double relative = Math.sqrt(error / norm);
    require(
        relative <= size.post().degree() * size.type().precision().epsilon(),
        "the relative error is " + relative);
  }

  static void require(boolean right, String otherwise) {
    if (!right) {
      throw new IllegalStateException("wrong answer: " + otherwise);
    }
  }
}
