package org.overlapsave.internal.plan;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.scale.Scan;
import org.overlapsave.model.FilterSource;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A bank's filters, checked, as they are convolved: to correlate, reversed and conjugated. */
public final class Filters {
  /** Half of the longest segment, so that the other half is new samples. */
  private static final int LONGEST = Plan.LONGEST / 2;

  private final SampleType type;
  private final int[] lengths;
  private final IntFunction<Samples> taps;
  private final double[] logNorms;

  private Filters(SampleType type, int[] lengths, IntFunction<Samples> taps, double[] logNorms) {
    this.type = type;
    this.lengths = lengths;
    this.taps = taps;
    this.logNorms = logNorms;
  }

  /** Takes a copy of the filters. */
  public static Filters copyOf(List<Samples> given, boolean correlate) {
    boolean wide = given.stream().anyMatch(taps -> taps.type().precision() == Precision.DOUBLE);
    boolean complex = given.stream().anyMatch(taps -> taps.type().complex());
    SampleType type = SampleType.of(wide ? Precision.DOUBLE : Precision.SINGLE, complex);
    int[] lengths = lengths(given.size(), f -> given.get(f).length());
    Samples[] copies = new Samples[lengths.length];
    double[] logNorms = new double[lengths.length];
    Parallel.forEach(
        lengths.length,
        f -> {
          Samples copy = converted(given.get(f), type);
          logNorms[f] = Scan.logNorm(copy, "filter " + f);
          copies[f] = correlate ? mirrored(copy) : copy;
        });
    return new Filters(type, lengths, f -> copies[f], logNorms);
  }

  /** Reads the filters once to check them, and again whenever they are needed. */
  public static Filters of(FilterSource source, boolean correlate) {
    SampleType type = SampleType.of(source.type().precision(), source.type().complex());
    int[] lengths = lengths(source.count(), source::length);
    IntFunction<Samples> read =
        f -> {
          Samples taps = Samples.allocate(source.type(), lengths[f]);
          source.read(f, taps);
          return taps.type() == type ? taps : converted(taps, type);
        };
    double[] logNorms = new double[lengths.length];
    Parallel.forEach(
        lengths.length,
        threadsFor(IntStream.of(lengths).max().orElseThrow()),
        f -> logNorms[f] = Scan.logNorm(read.apply(f), "filter " + f));
    return new Filters(type, lengths, correlate ? f -> mirrored(read.apply(f)) : read, logNorms);
  }

  /** {@return the threads that may each hold a filter of this length in the heap} */
  public static int threadsFor(int taps) {
    long each = 8L * taps * SampleType.CF64.bytes();
    return (int) Math.max(1, Math.min(Parallel.CORES, Runtime.getRuntime().maxMemory() / each));
  }

  private static int[] lengths(int count, IntUnaryOperator length) {
    if (count < 1) {
      throw new InputException("a bank needs at least one filter");
    }
    int[] lengths = IntStream.range(0, count).map(length).toArray();
    for (int f = 0; f < count; f++) {
      if (lengths[f] < 1 || lengths[f] > LONGEST) {
        throw new InputException(
            "a filter has 1 to %d taps, but filter %d has %d", LONGEST, f, lengths[f]);
      }
    }
    return lengths;
  }

  private static Samples converted(Samples taps, SampleType type) {
    if (taps.type() == type && taps.buffer() instanceof FloatBuffer parts && parts.hasArray()) {
      // Java need not clear this array first, which is a third of the time for a large bank.
      int first = parts.arrayOffset();
      float[] copy = Arrays.copyOfRange(parts.array(), first, first + parts.limit());
      return type.complex() ? Samples.complex(copy) : Samples.real(copy);
    }
    Samples copy = Samples.allocate(type, taps.length());
    taps.copyTo(copy);
    return copy;
  }

  /** Reverses and conjugates taps in place. */
  private static Samples mirrored(Samples taps) {
    for (int k = 0, mirror = taps.length() - 1; k <= mirror; k++, mirror--) {
      double re = taps.re(k);
      double im = taps.im(k);
      taps.set(k, taps.re(mirror), -taps.im(mirror));
      taps.set(mirror, re, -im);
    }
    return taps;
  }

  public SampleType type() {
    return type;
  }

  public int count() {
    return lengths.length;
  }

  public int length(int filter) {
    return lengths[filter];
  }

  /** {@return a filter's taps, which must not be changed} */
  public Samples taps(int filter) {
    return taps.apply(filter);
  }

  /** {@return the binary logarithm of a filter's L2 norm, which is -∞ if it is all zeros} */
  public double logNorm(int filter) {
    return logNorms[filter];
  }
}
