package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;

/** The answer of an analysis, in one sentence. */
final class Headline {
  private static final int MOST_CLAUSES = 4;

  private Headline() {}

  static String of(List<Results> devices) {
    List<Results> timed = devices.stream().filter(each -> !each.methods().isEmpty()).toList();
    if (timed.isEmpty()) {
      return "No point has a time.";
    }
    Results first = timed.get(0);
    List<String> clauses =
        new ArrayList<>(List.of("On " + first.device() + ", " + speedups(first)));
    for (Results other : timed.subList(1, Math.min(MOST_CLAUSES, timed.size()))) {
      Estimate speed = relativeSpeed(other, first, CaseResult::fastest);
      clauses.add(
          speed.known()
              ? "%s runs the same cases %s times as fast"
                  .formatted(other.device(), Text.estimate(speed))
              : "on " + other.device() + ", " + speedups(other));
    }
    return String.join("; ", clauses) + ".";
  }

  /** Returns how many times as fast one run is as another, in the cases that both have. */
  static Estimate relativeSpeed(
      Results run, Results reference, Function<CaseResult, Optional<Measurement>> row) {
    Map<Case, Estimate> times = new HashMap<>();
    reference.cases().forEach(c -> row.apply(c).ifPresent(best -> times.put(c.of(), best.time())));
    return Estimate.geometricMean(
        run.cases().stream()
            .flatMap(result -> row.apply(result).stream())
            .map(best -> times.getOrDefault(best.point().of(), Estimate.NONE).over(best.time())));
  }

  private static String speedups(Results results) {
    List<MethodName> challengers = results.challengers();
    if (challengers.isEmpty()) {
      return results.methods().size() == 1
          ? "only " + results.methods().get(0) + " has times, so there is no speedup"
          : "no case has a time for %s and another method, so there is no speedup (see --baseline)"
              .formatted(results.baseline());
    }
    // Means over different cases could not be held against each other.
    List<CaseResult> common = results.cases();
    List<MethodName> named = new ArrayList<>();
    for (MethodName method : challengers) {
      List<CaseResult> narrower = results.compared(common, method);
      if (!narrower.isEmpty() && named.size() < MOST_CLAUSES) {
        common = narrower;
        named.add(method);
      }
    }
    List<String> parts = new ArrayList<>();
    for (MethodName method : named) {
      String times = Text.estimate(results.meanSpeedup(common, method)) + " times";
      parts.add(
          parts.isEmpty()
              ? method + " is " + times + " as fast as " + results.baseline()
              : method + " " + times);
    }
    return Text.list(parts)
        + (common.size() == 1
            ? " (one case)"
            : " (geometric mean of "
                + common.size()
                + (named.size() > 1 ? " cases in common)" : " cases)"));
  }
}
