package org.overlapsave.internal.jvm;

import java.util.Arrays;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.scale.Scaling;

/** The two ends of a span's transforms, which both methods share. */
final class Segments {
  /**
   * Finished samples of one row, from the span's sample {@code first} on. Their parts follow each
   * other in {@code numbers}, {@code parts} for each sample.
   *
   * @param spectrum the index of their filter in the spectra
   * @param exponent the power of two that the samples lack
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Run(
      int channel,
      int filter,
      int spectrum,
      int first,
      int count,
      double[] numbers,
      int start,
      int parts,
      int exponent) {}

  /** Takes convolved samples, with the step's neighbours before and after them. */
  @FunctionalInterface
  interface Taker {
    /** Threads call it at once. It may change the numbers. */
    void take(Run run);
  }

  private final JvmSpectra spectra;
  private final Span span;
  private final Taker taker;
  private final Operation operation;
  private final int perChannel;

  /** In a scaled span, the power of two that each segment was divided by. */
  private final int[] exponents;

  Segments(JvmSpectra spectra, Span span, Taker taker) {
    this.spectra = spectra;
    this.span = span;
    this.taker = taker;
    this.operation = spectra.plan().operation();
    this.perChannel = spectra.plan().transforms(span.count());
    this.exponents =
        new int[span.scale().scaled() ? span.channels() * perChannel * operation.riders() : 0];
  }

  JvmSpectra spectra() {
    return spectra;
  }

  Span span() {
    return span;
  }

  Plan plan() {
    return spectra.plan();
  }

  int transforms() {
    return span.channels() * perChannel;
  }

  /** {@return the index in the spectra of one of a transform's filters} */
  int spectrum(int transform, int filter) {
    return span.firstFilter() + transform / perChannel * span.filterStep() + filter;
  }

  /** Loads a segment, or two real ones as its real and imaginary parts, and transforms it. */
  void forward(int transform, double[] pairs) {
    Arrays.fill(pairs, 0);
    int riders = operation.riders();
    for (int rider = 0; rider < riders; rider++) {
      load(transform, rider, pairs);
      if (span.scale().scaled()) {
        exponents[transform * riders + rider] = normalise(pairs, rider, riders);
      }
    }
    double gain = span.scale().gain();
    for (int i = 0; gain != 1 && i < pairs.length; i++) {
      pairs[i] *= gain;
    }
    spectra.fft().forward(pairs);
  }

  /** {@return the number, before decimation, of a rider's first sample that is not aliased} */
  private long firstSample(int transform, int rider) {
    return ((long) (transform % perChannel) * operation.riders() + rider) * plan().hop();
  }

  private void load(int transform, int rider, double[] pairs) {
    long start =
        span.first() + firstSample(transform, rider) + operation.reach() - plan().overlap();
    long from = Math.max(0, start);
    long to = Math.min(span.signalLength(), start + plan().convLength());
    if (from < to) {
      Plane signal = span.signal().from(transform / perChannel, from);
      int parts = signal.type().parts();
      ((JvmMemory) signal.memory())
          .get(
              signal.type(),
              signal.offset() * parts,
              (int) (to - from) * parts,
              pairs,
              2 * (int) (from - start) + rider,
              2 / parts);
    }
  }

  private static int normalise(double[] pairs, int start, int stride) {
    double peak = Double.MIN_VALUE;
    for (int i = start; i < pairs.length; i += stride) {
      peak = Math.max(peak, Math.abs(pairs[i]));
    }
    int exponent = Scaling.exponent(peak);
    for (int i = start; i < pairs.length; i += stride) {
      pairs[i] = Math.scalb(pairs[i], -exponent);
    }
    return exponent;
  }

  /** Transforms the workspace's product back, and hands on the samples that are kept. */
  void inverse(int transform, int filter, Workspace space) {
    double[] pairs = space.product();
    spectra.fft().inverse(pairs);
    int riders = operation.riders();
    int apart = operation.decimation();
    int spectrum = spectrum(transform, filter);
    FilterRows.Entry entry = spectra.entry(spectrum);
    for (int rider = 0; rider < riders; rider++) {
      long first = Plan.ceilDiv(firstSample(transform, rider), apart);
      long end =
          Math.min(span.count(), Plan.ceilDiv(firstSample(transform, rider) + plan().hop(), apart));
      if (first >= end) {
        continue;
      }
      int count = (int) (end - first);
      int needed = count + 2 * operation.step().reach();
      int at =
          2
              * (int)
                  (plan().overlap()
                      - 2 * operation.reach()
                      + first * apart
                      - firstSample(transform, rider));
      double[] numbers = riders == 1 ? pairs : space.rider();
      int start = riders == 1 ? at : 0;
      gather(pairs, at + rider, 2L * apart, numbers, start, needed, 2 / riders);
      for (int i = 0; i < needed && operation.has(Feature.SHIFTED); i++) {
        entry
            .shift()
            .turnBack(
                numbers, start + 2 * i, span.time() + (first + i) * apart - operation.reach());
      }
      int exponent =
          span.scale().scaled()
              ? exponents[transform * riders + rider] + span.scale().exponent() + entry.exponent()
              : 0;
      taker.take(
          new Run(
              transform / perChannel,
              filter,
              spectrum,
              (int) first,
              count,
              numbers,
              start,
              2 / riders,
              exponent));
    }
  }

  /** Brings samples that are {@code stride} numbers apart together. */
  private static void gather(
      double[] from, int at, long stride, double[] to, int start, int count, int parts) {
    for (int part = 0; part < parts && stride != parts; part++) {
      for (int i = 0; i < count; i++) {
        to[start + i * parts + part] = from[(int) (at + i * stride) + part];
      }
    }
  }
}
