package org.overlapsave.internal.jvm;

import java.util.Arrays;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Scaling;
import org.overlapsave.internal.scale.Thresholds;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;

/** Keeps the results that reach their filter's threshold once they are rounded to the precision. */
final class Detection {
  private final Operation operation;
  private final Span span;
  private final double[] thresholds;
  private final int capacity;
  private final HitList hits;
  private long count;

  Detection(Operation operation, Span span, double[] thresholds, int capacity) {
    this.operation = operation;
    this.span = span;
    this.thresholds = thresholds;
    this.capacity = capacity;
    this.hits = new HitList(operation.has(Feature.WITH_VALUE));
  }

  /** Takes a run of a part of the span. */
  void take(Tile part, Segments.Run run) {
    Post post = operation.step().post();
    int parts = run.parts();
    int middle = run.start() + post.reach() * parts;
    double[] values =
        Arrays.copyOfRange(
            run.numbers(), middle, middle + (hits.withValues() ? run.count() * parts : 0));
    post.apply(run.numbers(), run.start(), run.count(), parts);
    int exponent = post.degree() * run.exponent();
    double wanted = thresholds[run.spectrum() - span.firstFilter()];
    double threshold =
        Thresholds.roundedUp(Scaling.unscaled(wanted, -exponent), operation.precision());
    int first = 0;
    while (first < run.count() && rounded(run.numbers()[run.start() + first * parts]) < threshold) {
      first++;
    }
    if (first == run.count()) {
      return;
    }
    int row = (part.channel() + run.channel()) * span.filters() + part.row() + run.filter();
    synchronized (this) {
      for (int i = first; i < run.count(); i++) {
        double statistic = rounded(run.numbers()[run.start() + i * parts]);
        if (statistic >= threshold && ++count <= capacity) {
          hits.add(
              row,
              part.position() + run.first() + i,
              Scaling.unscaled(statistic, exponent),
              hits.withValues() ? Math.scalb(rounded(values[i * parts]), run.exponent()) : 0,
              hits.withValues() && parts == 2
                  ? Math.scalb(rounded(values[2 * i + 1]), run.exponent())
                  : 0);
        }
      }
    }
  }

  private double rounded(double value) {
    return operation.precision() == Precision.SINGLE ? (float) value : value;
  }

  synchronized Found found() {
    if (count > capacity) {
      hits.truncate(0);
    }
    return new Found(hits, Math.min(count, Integer.MAX_VALUE));
  }
}
