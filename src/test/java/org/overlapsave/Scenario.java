package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jtransforms.fft.DoubleFFT_1D;
import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A job, and its answer by direct convolution. A {@code past} of -1 leaves the default. */
record Scenario(
    Samples signal,
    List<Samples> filters,
    Mode mode,
    int past,
    boolean correlate,
    Post post,
    double step) {

  static Scenario plain(Samples signal, List<Samples> filters, Post post) {
    return new Scenario(signal, filters, Mode.SAME, -1, false, post, 1);
  }

  static Scenario draw(Random random, int mostTaps) {
    SampleType[] types = SampleType.FLOATING.toArray(SampleType[]::new);
    return draw(
        random, pick(random, types), pick(random, types), pick(random, Post.values()), mostTaps);
  }

  static Scenario draw(Random random, SampleType signal, SampleType taps, Post post, int mostTaps) {
    int filterLength = pick(random, 1, 2, 32, 33, 34, mostTaps, 1 + random.nextInt(mostTaps));
    int length =
        pick(
            random,
            1,
            2,
            filterLength,
            224,
            225,
            449,
            1 + random.nextInt(300),
            1 + random.nextInt(6000),
            1 + random.nextInt(6000));
    Mode mode = pick(random, Mode.values());
    boolean movesPast = mode == Mode.SAME && random.nextBoolean();
    return new Scenario(
        Noise.signal(signal, length, random.nextLong()),
        Noise.filters(taps, filterLength, pick(random, 1, 2, 3, 17), random.nextLong()),
        mode,
        movesPast ? pick(random, 0, filterLength - 1, random.nextInt(filterLength)) : -1,
        random.nextBoolean(),
        post,
        pick(random, 1.0, -20.0, 0.003));
  }

  @SafeVarargs
  static <T> T pick(Random random, T... options) {
    return options[random.nextInt(options.length)];
  }

  BankBuilder builder(String device) {
    BankBuilder builder =
        FilterBank.of(filters).device(device).mode(mode).correlate(correlate).post(post).step(step);
    return past < 0 ? builder : builder.past(past);
  }

  /** The signal in blocks of odd sizes, empty ones too. */
  List<Samples> blocks(Random random) {
    List<Samples> blocks = new ArrayList<>();
    for (int at = 0; at < signal.length(); ) {
      int size = pick(random, 0, 1, random.nextInt(40), random.nextInt(2000));
      blocks.add(signal.slice(at, Math.min(size, signal.length() - at)));
      at += size;
    }
    return blocks;
  }

  Precision precision() {
    boolean single =
        signal.type().precision() == Precision.SINGLE
            && filters.get(0).type().precision() == Precision.SINGLE;
    return single ? Precision.SINGLE : Precision.DOUBLE;
  }

  SampleType outputType() {
    boolean complex = signal.type().complex() || filters.get(0).type().complex();
    return post.resultOf(SampleType.of(precision(), complex));
  }

  Samples expected(int filter) {
    Samples given = filters.get(filter);
    int taps = given.length();
    int length = signal.length();
    Samples h = Samples.allocate(SampleType.CF64, taps);
    for (int k = 0; k < taps; k++) {
      h.set(correlate ? taps - 1 - k : k, given.re(k), correlate ? -given.im(k) : given.im(k));
    }
    int full = length + taps - 1;
    int count =
        switch (mode) {
          case SAME -> length;
          case FULL -> full;
          case VALID -> Math.max(length, taps) - Math.min(length, taps) + 1;
        };
    // SciPy centres each mode in the full convolution.
    int first = past < 0 ? (full - count) / 2 : taps - 1 - past;
    return Direct.convolve(signal, h, first, count, post, step);
  }

  /** The design's bound on the L2 norm of a row's error. */
  double bound(int filter, Samples expected) {
    double linear = precision().epsilon() * Math.sqrt(Norms.squared(signal)) * gain(filter);
    double peak = 0;
    for (int n = 0; n < expected.length(); n++) {
      peak = Math.max(peak, expected.re(n));
    }
    return switch (post) {
      case VALUE, MAGNITUDE -> linear;
      case DERIVATIVE -> linear / Math.abs(step);
      case POWER -> linear * (2 * Math.sqrt(peak) + linear);
    };
  }

  /** The largest frequency response. */
  private double gain(int filter) {
    Samples taps = filters.get(filter);
    int length = 4 * Integer.highestOneBit(taps.length());
    double[] pairs = new double[2 * length];
    taps.copyTo(Samples.complex(pairs));
    new DoubleFFT_1D(length).complexForward(pairs);
    double largest = 0;
    for (int i = 0; i < length; i++) {
      largest = Math.max(largest, Math.hypot(pairs[2 * i], pairs[2 * i + 1]));
    }
    return largest;
  }

  void assertAnswer(List<Samples> rows) {
    assertThat(rows).hasSameSizeAs(filters);
    for (int f = 0; f < rows.size(); f++) {
      Samples expected = expected(f);
      assertThat(rows.get(f).type()).isEqualTo(outputType());
      assertThat(rows.get(f).length()).isEqualTo(expected.length());
      assertThat(Math.sqrt(Norms.squaredDistance(rows.get(f), expected)))
          .as("the error of filter %d", f)
          .isLessThanOrEqualTo(bound(f, expected));
    }
  }
}
