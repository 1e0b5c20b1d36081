package org.overlapsave.internal.jvm;

import java.util.Arrays;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;

/** The two ends of a span's transforms, which both methods share. */
record Segments(JvmSpectra spectra, Span span, Output output) {

  /** Takes finished samples. Threads call it at once. */
  @FunctionalInterface
  interface Output {
    /** The parts of {@code count} samples are every {@code stride}-th from {@code start} on. */
    void take(int row, int sample, int count, double[] parts, int start, int stride);
  }

  Plan plan() {
    return spectra.plan();
  }

  int transforms() {
    return plan().transforms(span.count());
  }

  /** Loads a segment, or two real ones as its real and imaginary parts, and transforms it. */
  void forward(int transform, double[] pairs) {
    Arrays.fill(pairs, 0);
    if (plan().job().paired()) {
      load(2 * transform, pairs, 0);
      load(2 * transform + 1, pairs, 1);
    } else {
      load(transform, pairs, 0);
    }
    double gain = span.gain();
    for (int i = 0; gain != 1 && i < pairs.length; i++) {
      pairs[i] *= gain;
    }
    spectra.fft().forward(pairs);
  }

  private void load(int segment, double[] pairs, int part) {
    Operation job = plan().job();
    long start =
        span.first() + (long) segment * plan().hop() + job.post().reach() - plan().overlap();
    long from = Math.max(0, start);
    long to = Math.min(span.signalLength(), start + plan().convLength());
    if (from < to) {
      int parts = job.signal().parts();
      int at = 2 * (int) (from - start) + part;
      ((JvmMemory) span.signal())
          .get(job.precision(), from * parts, (int) (to - from) * parts, pairs, at, 2 / parts);
    }
  }

  /** Transforms a product back and hands on the samples that are not aliased. */
  void inverse(int transform, int row, double[] pairs) {
    spectra.fft().inverse(pairs);
    Operation job = plan().job();
    int start = 2 * (plan().overlap() - 2 * job.post().reach());
    PostProcessing.apply(job, pairs, start, start + 2 * plan().hop());
    int segments = job.paired() ? 2 : 1;
    for (int part = 0; part < segments; part++) {
      int sample = (segments * transform + part) * plan().hop();
      int count = Math.min(plan().hop(), span.count() - sample);
      if (count > 0) {
        output.take(row, sample, count, pairs, start + part, 2 / job.output().parts());
      }
    }
  }
}
