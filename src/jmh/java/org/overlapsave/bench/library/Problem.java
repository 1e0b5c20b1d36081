package org.overlapsave.bench.library;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.FilterBank;
import org.overlapsave.Hit;
import org.overlapsave.Mode;
import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.model.Post;
import org.overlapsave.model.Samples;

/** A row's noise, and the checks of an answer against a direct convolution. */
record Problem(
    @Nullable String device, Samples signal, List<Samples> filters, Post post, Mode mode) {
  private static final int HITS = 1000;
  private static final int STRETCH = 16;
  private static final int STRETCHES = 9;

  /** A sample this close to its threshold, relatively, may fall either way. */
  private static final double MARGIN = 1e-5;

  /** Shows part of an answer. */
  @FunctionalInterface
  interface Output {
    Samples at(int filter, int from, int count);
  }

  static Problem of(@Nullable String device, Row row, int signalLength) {
    return new Problem(
        device,
        Noise.signal(row.type, signalLength, 1),
        Noise.filters(row.type, row.filterLength, row.filterCount, 2),
        row.post,
        Mode.SAME);
  }

  FilterBank open() {
    return FilterBank.of(filters).post(post).mode(mode).device(device).open();
  }

  private int taps() {
    return filters.get(0).length();
  }

  /** The output's first sample in the full convolution. */
  private int lookAhead() {
    return switch (mode) {
      case SAME -> (taps() - 1) / 2;
      case FULL -> 0;
      case VALID -> Math.min(taps(), signal.length()) - 1;
    };
  }

  int outputLength() {
    return switch (mode) {
      case SAME -> signal.length();
      case FULL -> signal.length() + taps() - 1;
      case VALID -> Math.abs(signal.length() - taps()) + 1;
    };
  }

  void verify(Output output) {
    verify(output, signal, lookAhead(), outputLength());
  }

  int blocksToFill() {
    return (taps() + 1) / signal.length() + 1;
  }

  /** Checks a stream's latest output, whose newest sample is the end of a block. */
  void verifyRepeated(Output output) {
    int length = signal.length();
    Samples repeated = Samples.allocate(signal.type(), length * (blocksToFill() + 1));
    for (int from = 0; from < repeated.length(); from += length) {
      signal.copyTo(repeated.slice(from, length));
    }
    verify(output, repeated, repeated.length() - length - post.reach(), length);
  }

  /** Holds stretches from edge to edge of the first, a middle and the last filter to the bound. */
  private void verify(Output output, Samples input, int first, int length) {
    int count = Math.min(STRETCH, length);
    double error = 0;
    double size = 0;
    for (int filter : new int[] {0, filters.size() / 2, filters.size() - 1}) {
      for (long i = 0; i < STRETCHES; i++) {
        int from = (int) (i * (length - count) / (STRETCHES - 1));
        Samples expected =
            Direct.convolve(input, filters.get(filter), first + from, count, post, 1);
        error += Norms.squaredDistance(output.at(filter, from, count), expected);
        size += Norms.squared(expected);
      }
    }
    double relative = Math.sqrt(error / size);
    require(
        relative <= post.degree() * signal.type().precision().epsilon(),
        "the relative error is " + relative);
  }

  /** The power of filtered complex noise is exponential, so these give about {@link #HITS} hits. */
  double[] thresholds() {
    double meanPower = Norms.squared(signal) / signal.length();
    double rarity = Math.log((double) signal.length() * filters.size() / HITS);
    return filters.stream().mapToDouble(taps -> meanPower * Norms.squared(taps) * rarity).toArray();
  }

  /** Every hit must be true, and three filters must have all that their stored output shows. */
  void verifyHits(List<Hit> hits) {
    require(!hits.isEmpty(), "there are no hits");
    double[] thresholds = thresholds();
    for (Hit hit : hits) {
      int at = lookAhead() + (int) hit.sample();
      double expected = Direct.convolve(signal, filters.get(hit.filter()), at, 1, post, 1).re(0);
      require(
          Math.abs(hit.value() / expected - 1) < MARGIN && hit.value() >= thresholds[hit.filter()],
          hit + " should have the value " + expected);
    }
    int[] some = {0, hits.get(hits.size() / 2).filter(), filters.size() - 1};
    Problem stored =
        new Problem(device, signal, IntStream.of(some).mapToObj(filters::get).toList(), post, mode);
    try (FilterBank bank = stored.open()) {
      List<Samples> rows = bank.convolve(signal);
      stored.verify((filter, from, count) -> rows.get(filter).slice(from, count));
      for (int i = 0; i < some.length; i++) {
        requireAll(hits, some[i], rows.get(i), thresholds[some[i]] * (1 + MARGIN));
      }
    }
  }

  private static void requireAll(List<Hit> hits, int filter, Samples row, double threshold) {
    Set<Long> found =
        hits.stream()
            .filter(hit -> hit.filter() == filter)
            .map(Hit::sample)
            .collect(Collectors.toSet());
    for (int n = 0, length = row.length(); n < length; n++) {
      if (row.re(n) >= threshold) {
        require(found.contains((long) n), "sample " + n + " of filter " + filter + " is missing");
      }
    }
  }

  private static void require(boolean right, String otherwise) {
    if (!right) {
      throw new IllegalStateException("wrong answer: " + otherwise);
    }
  }
}
