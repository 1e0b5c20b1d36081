package org.overlapsave.internal.check;

import java.util.List;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.Samples;

/**
 * Verifies a search: it must list the samples that reach their thresholds, once each, and no other.
 */
final class HitsTrial {
  /** The share of a filter's samples that are hits. */
  private static final double SHARE = 0.02;

  private HitsTrial() {}

  /** {@return the relative L2 error of the hits' statistics} */
  static double verify(
      String deviceName, Queue queue, Spectra spectra, Span span, List<Expected> rows) {
    Operation operation = spectra.plan().operation();
    double[] thresholds = new double[span.filterCount()];
    for (int i = 0; i < thresholds.length; i++) {
      Samples results = rows.get(i).results();
      double[] sorted =
          IntStream.range(0, span.count()).mapToDouble(results::re).sorted().toArray();
      thresholds[i] = sorted[(int) ((1 - SHARE) * (sorted.length - 1))];
    }
    queue.detect(spectra, span, thresholds, rows.size() * span.count());
    HitList hits = queue.found().hits().sorted();
    double error = 0;
    double size = 0;
    int next = 0;
    for (int row = 0; row < rows.size(); row++) {
      Expected expected = rows.get(row);
      double threshold =
          thresholds[row / span.filters() * span.filterStep() + row % span.filters()];
      for (int n = 0; n < span.count(); n++) {
        boolean listed = next < hits.size() && hits.row(next) == row && hits.sample(next) == n;
        double above = expected.results().re(n) - threshold;
        if (listed ? above < -expected.slack()[n] : above > expected.slack()[n]) {
          throw new WrongResultException(
              deviceName, listed ? "it lists a sample below its threshold" : "it misses a hit");
        }
        if (listed && Double.isFinite(expected.slack()[n])) {
          error += Math.pow(verifyHit(deviceName, operation, hits, next, expected, n), 2);
          size += Math.pow(expected.results().re(n), 2);
        }
        next += listed ? 1 : 0;
      }
    }
    if (next < hits.size()) {
      throw new WrongResultException(
          deviceName, "it lists a sample twice, or one that is not there");
    }
    return error == 0 ? 0 : Math.sqrt(error / size);
  }

  /** {@return the error of a hit's statistic} */
  private static double verifyHit(
      String deviceName, Operation operation, HitList hits, int hit, Expected expected, int n) {
    double error = expected.distance(n, hits.statistic(hit), 0);
    if (!expected.allows(n, hits.statistic(hit), 0)) {
      throw new WrongResultException(deviceName, error, expected.slack()[n]);
    }
    if (hits.withValues()) {
      Samples values = expected.values();
      double divisor = operation.step().post().divisor(Trial.STEP);
      double distance =
          Math.hypot(hits.re(hit) * divisor - values.re(n), hits.im(hit) * divisor - values.im(n));
      double allowed =
          Expected.TAIL * operation.precision().epsilon() * Math.sqrt(operation.filterLength());
      if (!(distance <= allowed)) {
        throw new WrongResultException(deviceName, distance, allowed);
      }
    }
    return error;
  }
}
