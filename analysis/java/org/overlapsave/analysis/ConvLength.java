package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.overlapsave.model.Method;

/**
 * How one convolution length does over several cases.
 *
 * @param cases those in which it was timed
 * @param wins those in which no length was faster
 * @param slowdown the geometric mean of its time over the best length's
 */
record ConvLength(int length, int cases, long wins, double slowdown) {

  /** Of the lengths timed in the most cases, returns the least slow; the shorter wins a tie. */
  static Optional<ConvLength> best(List<CaseResult> results, Method method) {
    Map<Integer, List<Double>> slowdowns = new TreeMap<>();
    for (CaseResult result : results) {
      for (Measurement row : result.timed()) {
        if (row.point().method() == method) {
          slowdowns
              .computeIfAbsent(row.point().convLength(), length -> new ArrayList<>())
              .add(row.deviceMs() / result.ms(method));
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

  private static ConvLength of(int length, List<Double> slowdowns) {
    return new ConvLength(
        length,
        slowdowns.size(),
        slowdowns.stream().filter(slowdown -> slowdown == 1).count(),
        CaseResult.geometricMean(slowdowns.stream().mapToDouble(Double::doubleValue)));
  }
}
