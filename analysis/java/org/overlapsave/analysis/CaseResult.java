package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;

/**
 * A case on one device.
 *
 * @param timed all its ok rows
 * @param bests each method's best row, in the order of the methods
 */
record CaseResult(
    Case of, String device, List<Measurement> timed, Map<MethodName, Measurement> bests) {

  /** The fastest of a grid's rows owes something to luck, so a mean of rounds goes before it. */
  private static final Comparator<Measurement> RANK =
      Comparator.comparing((Measurement row) -> !row.fromRounds())
          .thenComparingDouble(Measurement::deviceMs);

  /** Joins rows on the device and the case. Devices keep their order, and cases are sorted. */
  static List<CaseResult> join(List<Measurement> rows) {
    List<CaseResult> results = new ArrayList<>();
    Results.group(rows, Measurement::device)
        .forEach(
            (device, own) ->
                new TreeMap<>(Results.group(own, row -> row.point().of()))
                    .forEach((of, all) -> results.add(of(of, device, all))));
    return results;
  }

  /** The first row wins a tie, as in the R script. */
  private static CaseResult of(Case of, String device, List<Measurement> rows) {
    List<Measurement> timed = rows.stream().filter(Measurement::ok).toList();
    Map<MethodName, Measurement> bests = new TreeMap<>();
    timed.forEach(row -> bests.merge(row.point().method(), row, BinaryOperator.minBy(RANK)));
    return new CaseResult(of, device, timed, bests);
  }

  /** Splits results by their value on an axis, ascending. */
  static SortedMap<Integer, List<CaseResult>> by(Dimension axis, Collection<CaseResult> results) {
    return results.stream()
        .collect(
            Collectors.groupingBy(
                result -> axis.of(result.of()), TreeMap::new, Collectors.toList()));
  }

  @Nullable Measurement best(MethodName method) {
    return bests.get(method);
  }

  /** Returns the best row of any method; the earlier method wins a tie. */
  Optional<Measurement> fastest() {
    return bests.values().stream().min(Comparator.comparingDouble(Measurement::deviceMs));
  }

  /** Returns a figure of a method's best row, or NaN if it has none. */
  double get(MethodName method, ToDoubleFunction<Measurement> figure) {
    Measurement best = best(method);
    return best == null ? Double.NaN : figure.applyAsDouble(best);
  }

  double ms(MethodName method) {
    return time(method).value();
  }

  Estimate time(MethodName method) {
    Measurement best = best(method);
    return best == null ? Estimate.NONE : best.time();
  }

  Estimate speedup(MethodName method, MethodName baseline) {
    return method.equals(baseline) && bests.containsKey(method)
        ? new Estimate(1, 0)
        : time(baseline).over(time(method));
  }

  /** Returns the speedup of shared over fft, which the paper's tables have. */
  Estimate speedup() {
    return speedup(MethodName.SHARED, MethodName.FFT);
  }
}
