package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Method;
import org.overlapsave.sweep.Case;

/**
 * A case on one device, and each method's fastest row.
 *
 * @param timed all its ok rows
 */
record CaseResult(
    Case of,
    String device,
    List<Measurement> timed,
    @Nullable Measurement shared,
    @Nullable Measurement fft) {

  static final Comparator<Case> ORDER =
      Comparator.comparing(Case::variant)
          .thenComparing(Case::precision)
          .thenComparingInt(Case::signalLength)
          .thenComparingInt(Case::filterLength)
          .thenComparingInt(Case::filterCount);

  /** Joins rows on the device and the case, and sorts the result by both. */
  static List<CaseResult> join(List<Measurement> rows) {
    record CaseOnDevice(String device, Case of) {}
    Map<CaseOnDevice, List<Measurement>> byCase = new LinkedHashMap<>();
    for (Measurement row : rows) {
      List<Measurement> timed =
          byCase.computeIfAbsent(
              new CaseOnDevice(row.device(), row.point().of()), key -> new ArrayList<>());
      if (row.ok()) {
        timed.add(row);
      }
    }
    List<CaseResult> results = new ArrayList<>();
    byCase.forEach(
        (key, timed) ->
            results.add(
                new CaseResult(
                    key.of(),
                    key.device(),
                    timed,
                    fastest(timed, Method.SHARED),
                    fastest(timed, Method.FFT))));
    results.sort(Comparator.comparing(CaseResult::device).thenComparing(CaseResult::of, ORDER));
    return results;
  }

  /** Splits results by their value on an axis, ascending. */
  static SortedMap<Integer, List<CaseResult>> by(Dimension axis, Collection<CaseResult> results) {
    return results.stream()
        .collect(
            Collectors.groupingBy(
                result -> axis.of(result.of()), TreeMap::new, Collectors.toList()));
  }

  /** Returns the geometric mean of the values that are not NaN, or NaN if there are none. */
  static double geometricMean(DoubleStream values) {
    return Math.exp(values.filter(Double::isFinite).map(Math::log).average().orElse(Double.NaN));
  }

  static double meanSpeedup(Collection<CaseResult> results) {
    return geometricMean(results.stream().mapToDouble(CaseResult::speedup));
  }

  @Nullable Measurement best(Method method) {
    return method == Method.SHARED ? shared : fft;
  }

  /** Returns the best row of either method; {@code shared} wins a tie. */
  @Nullable Measurement faster() {
    return shared == null || speedup() < 1 ? fft : shared;
  }

  /** Returns a figure of a method's best row, or NaN if it has none. */
  double get(Method method, ToDoubleFunction<Measurement> figure) {
    Measurement best = best(method);
    return best == null ? Double.NaN : figure.applyAsDouble(best);
  }

  double ms(Method method) {
    return get(method, Measurement::deviceMs);
  }

  boolean hasBoth() {
    return shared != null && fft != null;
  }

  double speedup() {
    return ms(Method.FFT) / ms(Method.SHARED);
  }

  /** The two times are independent, so their relative errors add in squares. */
  double speedupError() {
    ToDoubleFunction<Measurement> relative = row -> row.deviceMsError() / row.deviceMs();
    return speedup() * Math.hypot(get(Method.FFT, relative), get(Method.SHARED, relative));
  }

  /** The first row wins a tie, as in the R script. */
  private static @Nullable Measurement fastest(List<Measurement> timed, Method method) {
    Measurement best = null;
    for (Measurement row : timed) {
      if (row.point().method() == method && (best == null || row.deviceMs() < best.deviceMs())) {
        best = row;
      }
    }
    return best;
  }
}
