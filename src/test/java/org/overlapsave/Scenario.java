package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.overlapsave.model.SampleType.CF32;
import static org.overlapsave.model.SampleType.CF64;
import static org.overlapsave.model.SampleType.F32;
import static org.overlapsave.model.SampleType.F64;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jtransforms.fft.DoubleFFT_1D;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * A job with all its options, and its answer by the definitions in the manual, with no code of the
 * library's. A {@code past} of -1 leaves the default, and a {@code post} of null is {@link
 * #OWN_STEP}.
 */
@SuppressWarnings("ArrayRecordComponent")
record Scenario(
    List<Samples> channels,
    List<Samples> filters,
    boolean paired,
    Mode mode,
    int past,
    boolean correlate,
    double[] shifts,
    int decimation,
    Post post,
    double step) {
  private static final double RATE = 48;

  /** It has names that the kernels use too, and depends on all that a step is given. */
  private static final String OWN_STEP =
      """
      // result: real
      // reach: 1
      #define N 3
      real multiply(real a, real T) { return a * T; }
      real post(cplx before, cplx y, cplx after, int filter, long n) {
        return multiply(before.x - 2 * y.y + after.x + y.x, (filter + n) % N == 0 ? -1 : 1);
      }
      """;

  /**
   * The options that decide which kernels run, so that a test can try few builds on many shapes.
   */
  record Kind(
      SampleType signal,
      SampleType taps,
      Post post,
      boolean channels,
      boolean paired,
      int shifts,
      int decimation) {
    static Kind draw(Random random, boolean ownStep) {
      boolean channels = random.nextBoolean();
      return new Kind(
          random.nextInt(4) == 0
              ? pick(random, SampleType.values())
              : pick(random, F32, CF32, F32, CF32, F64, CF64),
          pick(random, F32, CF32, F32, CF32, F64, CF64),
          ownStep && random.nextInt(4) == 0 ? null : pick(random, Post.values()),
          channels,
          channels && random.nextInt(3) == 0,
          pick(random, 0, 0, 0, 1, 3),
          pick(random, 1, 1, 1, 1, 2, 3, 12, 16, 40));
    }

    static Kind plain(SampleType signal, SampleType taps, Post post) {
      return new Kind(signal, taps, post, false, false, 0, 1);
    }

    boolean searchable() {
      boolean complex = signal.complex() || taps.complex() || shifts > 0;
      return post == null || !post.resultOf(SampleType.of(Precision.SINGLE, complex)).complex();
    }
  }

  static Scenario plain(Samples signal, List<Samples> filters, Post post) {
    return plain(List.of(signal), filters, post, 1);
  }

  static Scenario plain(List<Samples> channels, List<Samples> filters, Post post, double step) {
    return new Scenario(
        channels, filters, false, Mode.SAME, -1, false, new double[0], 1, post, step);
  }

  /** {@code anyMode} allows filters of different lengths in modes whose rows then differ too. */
  static Scenario draw(Random random, Kind kind, int mostTaps, boolean anyMode) {
    int longest = pick(random, 1, 2, 32, 33, 34, mostTaps, 1 + random.nextInt(mostTaps));
    int channels = kind.channels() ? pick(random, 2, 3, 11) : 1;
    int length =
        pick(
            random,
            1,
            2,
            longest,
            224,
            225,
            449,
            1 + random.nextInt(300),
            1 + random.nextInt(6000 / channels),
            1 + random.nextInt(6000 / channels));
    Mode mode = pick(random, Mode.values());
    boolean unequal = random.nextBoolean() && (anyMode || mode == Mode.SAME);
    List<Samples> filters = new ArrayList<>();
    for (int f = kind.paired() ? channels : pick(random, 1, 2, 3, 9); f > 0; f--) {
      int taps =
          unequal
              ? pick(random, longest, 1 + random.nextInt(longest), 1 + random.nextInt(9))
              : longest;
      filters.add(Noise.signal(kind.taps(), taps, random.nextLong()));
    }
    int shortest = filters.stream().mapToInt(Samples::length).min().orElseThrow();
    boolean movesPast = mode == Mode.SAME && random.nextBoolean();
    return new Scenario(
        Stream.generate(() -> Noise.signal(kind.signal(), length, random.nextLong()))
            .limit(channels)
            .toList(),
        filters,
        kind.paired(),
        mode,
        movesPast ? pick(random, 0, shortest - 1, random.nextInt(shortest)) : -1,
        random.nextBoolean(),
        random
            .ints(kind.shifts(), -400, 400)
            .mapToDouble(eighths -> eighths / 8.0)
            .sorted()
            .distinct()
            .toArray(),
        kind.decimation(),
        kind.post(),
        pick(random, 1.0, -20.0, 0.003));
  }

  @SafeVarargs
  static <T> T pick(Random random, T... options) {
    return options[random.nextInt(options.length)];
  }

  Samples signal() {
    return channels.get(0);
  }

  BankBuilder builder(String device) {
    return configure(FilterBank.of(filters).device(device));
  }

  BankBuilder configure(BankBuilder builder) {
    builder
        .mode(mode)
        .correlate(correlate)
        .step(step)
        .paired(paired)
        .shift(shifts)
        .rate(RATE)
        .decimate(decimation);
    if (past >= 0) {
      builder.past(past);
    }
    return post == null ? withOwnStep(builder, OWN_STEP) : builder.post(post);
  }

  static BankBuilder withOwnStep(BankBuilder builder, String source) {
    try {
      Path file = Files.writeString(Files.createTempFile("step", ".cl"), source);
      try {
        return builder.postFile(file);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The signal in blocks of odd sizes, empty ones too. */
  List<List<Samples>> blocks(Random random) {
    List<List<Samples>> blocks = new ArrayList<>();
    for (int at = 0; at < signal().length(); ) {
      int from = at;
      int size =
          Math.min(
              signal().length() - at, pick(random, 0, 1, random.nextInt(40), random.nextInt(2000)));
      blocks.add(channels.stream().map(channel -> channel.slice(from, size)).toList());
      at += size;
    }
    return blocks;
  }

  Precision precision() {
    boolean single =
        signal().type().precision() == Precision.SINGLE
            && filters.get(0).type().precision() == Precision.SINGLE;
    return single ? Precision.SINGLE : Precision.DOUBLE;
  }

  SampleType outputType() {
    boolean complex =
        signal().type().complex() || filters.get(0).type().complex() || shifts.length > 0;
    return SampleType.of(precision(), complex && (post == Post.VALUE || post == Post.DERIVATIVE));
  }

  private int perFilter() {
    return Math.max(1, shifts.length);
  }

  int rows() {
    return channels.size() * (paired ? 1 : filters.size()) * perFilter();
  }

  int channel(int row) {
    return row / (rows() / channels.size());
  }

  int filter(int row) {
    return paired ? channel(row) : row / perFilter() % filters.size();
  }

  double shift(int row) {
    return shifts.length == 0 ? 0 : shifts[row % shifts.length];
  }

  /** The convolved samples of a row that are kept, with one more at each end. */
  Samples convolved(int row) {
    Samples given = filters.get(filter(row));
    Samples x = shifted(channels.get(channel(row)), shift(row));
    int taps = given.length();
    int full = x.length() + taps - 1;
    int count =
        switch (mode) {
          case SAME -> x.length();
          case FULL -> full;
          case VALID -> Math.max(x.length(), taps) - Math.min(x.length(), taps) + 1;
        };
    // SciPy centres each mode in the full convolution.
    int first = past < 0 ? (full - count) / 2 : taps - 1 - past;
    Samples y = Samples.allocate(CF64, (count + decimation - 1) / decimation + 2);
    for (int n = 0; n < y.length(); n++) {
      int m = first + (n - 1) * decimation;
      double re = 0;
      double im = 0;
      for (int k = Math.max(0, m - x.length() + 1); k < Math.min(taps, m + 1); k++) {
        double tapRe = given.re(correlate ? taps - 1 - k : k);
        double tapIm = correlate ? -given.im(taps - 1 - k) : given.im(k);
        re += tapRe * x.re(m - k) - tapIm * x.im(m - k);
        im += tapRe * x.im(m - k) + tapIm * x.re(m - k);
      }
      y.set(n, re, im);
    }
    return y;
  }

  /** Shifts are whole eighths, so the phase can be reduced exactly. */
  private static Samples shifted(Samples signal, double shift) {
    Samples x = Samples.allocate(CF64, signal.length());
    for (int n = 0; n < x.length(); n++) {
      double angle = -2 * Math.PI * Math.IEEEremainder(shift * n, RATE) / RATE;
      double cos = Math.cos(angle);
      double sin = Math.sin(angle);
      x.set(n, signal.re(n) * cos - signal.im(n) * sin, signal.re(n) * sin + signal.im(n) * cos);
    }
    return x;
  }

  Samples expected(int row) {
    Samples y = convolved(row);
    Samples out = Samples.allocate(CF64, y.length() - 2);
    for (int n = 0; n < out.length(); n++) {
      double re = y.re(n + 1);
      double im = y.im(n + 1);
      if (post == null) {
        out.set(
            n, (y.re(n) - 2 * im + y.re(n + 2) + re) * ((filter(row) + n) % 3 == 0 ? -1 : 1), 0);
        continue;
      }
      switch (post) {
        case VALUE -> out.set(n, re, im);
        case POWER -> out.set(n, re * re + im * im, 0);
        case MAGNITUDE -> out.set(n, Math.hypot(re, im), 0);
        case DERIVATIVE ->
            out.set(n, (y.re(n + 2) - y.re(n)) / (2 * step), (y.im(n + 2) - y.im(n)) / (2 * step));
      }
    }
    return out;
  }

  /** The manual's bound on the L2 norm of the error of a row's convolved samples. */
  double linearBound(int row) {
    return precision().epsilon()
        * Math.sqrt(Norms.squared(channels.get(channel(row))))
        * gain(filters.get(filter(row)));
  }

  /** The same after the step. */
  double bound(int row, Samples expected) {
    double linear = linearBound(row);
    if (post == null) {
      return 5 * linear;
    }
    double peak = IntStream.range(0, expected.length()).mapToDouble(expected::re).max().orElse(0);
    return switch (post) {
      case VALUE, MAGNITUDE -> linear;
      case DERIVATIVE -> linear / Math.abs(step);
      case POWER -> linear * (2 * Math.sqrt(peak) + linear);
    };
  }

  /** The largest frequency response. */
  private static double gain(Samples taps) {
    int length = 4 * Integer.highestOneBit(taps.length());
    double[] pairs = new double[2 * length];
    taps.copyTo(Samples.complex(pairs));
    new DoubleFFT_1D(length).complexForward(pairs);
    return IntStream.range(0, length)
        .mapToDouble(i -> Math.hypot(pairs[2 * i], pairs[2 * i + 1]))
        .max()
        .orElseThrow();
  }

  void assertAnswer(List<Samples> rows) {
    assertThat(rows).hasSize(rows());
    for (int row = 0; row < rows.size(); row++) {
      Samples expected = expected(row);
      assertThat(rows.get(row).type()).isEqualTo(outputType());
      assertThat(rows.get(row).length()).isEqualTo(expected.length());
      assertThat(Math.sqrt(Norms.squaredDistance(rows.get(row), expected)))
          .as("the error of row %d of %s", row, this)
          .isLessThanOrEqualTo(bound(row, expected));
    }
  }

  @Override
  public String toString() {
    return String.format(
        "%d x %d %s, taps %s %s, paired %s, %s, past %d, correlate %s, shifts %s, decimation %d, %s",
        channels.size(),
        signal().length(),
        signal().type(),
        filters.stream().map(Samples::length).toList(),
        filters.get(0).type(),
        paired,
        mode,
        past,
        correlate,
        Arrays.toString(shifts),
        decimation,
        post);
  }
}
