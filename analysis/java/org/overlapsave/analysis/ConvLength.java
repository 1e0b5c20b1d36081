package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.overlapsave.sweep.MethodName;

/**
 * How one convolution length does over several cases.
 *
 * @param cases those in which it was timed
 * @param wins those in which no length was faster
 * @param slowdown the geometric mean of its time over the best length's
 */
record ConvLength(int length, int cases, long wins, double slowdown) {

  /** Of the lengths timed in the most cases, returns the least slow; the shorter wins a tie. */
  static Optional<ConvLength> best(List<CaseResult> results, MethodName method) {
    Map<Integer, List<Double>> slowdowns = new TreeMap<>();
    for (CaseResult result : results) {
      for (Measurement row : result.timed()) {
        if (row.point().method().equals(method) && row.point().convLength() > 0) {
          slowdowns
              .computeIfAbsent(row.point().convLength(), length -> new ArrayList<>())
              .add(slowdown(row, result.best(method)));
        }
      }
    }
    return slowdowns.entrySet().stream()
        .map(entry -> of(entry.getKey(), entry.getValue()))
        .min(
            Comparator.comparingInt(ConvLength::cases)
                .reversed()
                .thenComparingDouble(ConvLength::slowdown)
                .thenComparingInt(ConvLength::length));
  }

  /** A row that seems faster than the best had no rounds, and is a little slower at least. */
  private static double slowdown(Measurement row, @Nullable Measurement best) {
    return best == null || row.deviceMs() == best.deviceMs()
        ? 1
        : Math.max(Math.nextUp(1.0), row.deviceMs() / best.deviceMs());
  }

  private static ConvLength of(int length, List<Double> slowdowns) {
    return new ConvLength(
        length,
        slowdowns.size(),
        slowdowns.stream().filter(slowdown -> slowdown == 1).count(),
        Estimate.geometricMean(slowdowns.stream().map(each -> new Estimate(each, 0))).value());
  }
}
