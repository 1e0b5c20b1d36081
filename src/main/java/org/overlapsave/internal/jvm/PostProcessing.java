package org.overlapsave.internal.jvm;

import org.overlapsave.internal.plan.Operation;

/** The step after the convolution, in place on pairs. */
final class PostProcessing {
  private PostProcessing() {}

  /**
   * Replaces each pair from {@code from} to {@code to} by a result: that of the same sample or, for
   * a step that reaches to its neighbours, of the next. A real result of a complex sample goes to
   * the pair's first half. In a paired job the halves are two real samples.
   */
  static void apply(Operation job, double[] pairs, int from, int to) {
    switch (job.post()) {
      case VALUE -> {}
      case DERIVATIVE -> {
        for (int i = from; i < to; i++) {
          pairs[i] = pairs[i + 4] - pairs[i];
        }
      }
      case POWER -> {
        for (int i = from, step = job.paired() ? 1 : 2; i < to; i += step) {
          pairs[i] = power(pairs, i, step);
        }
      }
      case MAGNITUDE -> {
        for (int i = from, step = job.paired() ? 1 : 2; i < to; i += step) {
          pairs[i] = step == 1 ? Math.abs(pairs[i]) : Math.sqrt(power(pairs, i, step));
        }
      }
    }
  }

  private static double power(double[] pairs, int at, int parts) {
    return pairs[at] * pairs[at] + (parts == 1 ? 0 : pairs[at + 1] * pairs[at + 1]);
  }
}
