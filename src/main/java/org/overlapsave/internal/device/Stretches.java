package org.overlapsave.internal.device;

import org.overlapsave.internal.plan.Plan;

/**
 * Evenly spaced stretches of a row. Stretch i has the {@code width} samples from {@code start + i *
 * step} on, as far as the row has them.
 */
public record Stretches(long start, long step, long width, int count) {
  /** {@return stretches that cover a row once} */
  public static Stretches blocks(int length, int width) {
    return new Stretches(0, width, width, (int) Plan.ceilDiv(length, width));
  }

  /** {@return the segments of some transforms of a span} */
  public static Stretches segments(Plan plan, Span span, int transforms) {
    long start = span.first() + plan.operation().reach() - plan.overlap();
    return new Stretches(
        start, plan.hop(), plan.convLength(), transforms * plan.operation().riders());
  }
}
