package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The cases that a plot draws. Sizes are held fixed at the paper's value or the nearest measured,
 * so a plot's cost does not grow with the run.
 *
 * @param fixed the sizes that are held, in words
 */
record Slice(List<CaseResult> cases, List<String> fixed) {
  /** Holds every size but the given ones. */
  static Slice along(List<CaseResult> cases, Dimension... free) {
    List<String> fixed = new ArrayList<>();
    List<CaseResult> kept = cases;
    for (Dimension axis : Dimension.values()) {
      if (!List.of(free).contains(axis) && !kept.isEmpty()) {
        kept = fix(axis, kept);
        int value = axis.of(kept.get(0).of());
        if (axis != Dimension.CHANNEL_COUNT || value > 1) {
          fixed.add(axis.amount(value));
        }
      }
    }
    return new Slice(kept, fixed);
  }

  /**
   * Keeps the value with the most variants, runs and methods; of those, the nearest to the paper's.
   */
  private static List<CaseResult> fix(Dimension axis, List<CaseResult> cases) {
    Comparator<Map.Entry<Integer, List<CaseResult>>> fullest =
        Comparator.comparingLong(entry -> -lines(entry.getValue()));
    return Collections.min(
            CaseResult.by(axis, cases).entrySet(),
            fullest.thenComparingDouble(e -> Math.abs(Math.log(e.getKey() / axis.inPaper()))))
        .getValue();
  }

  private static long lines(List<CaseResult> cases) {
    return cases.stream()
        .flatMap(
            c -> c.bests().keySet().stream().map(m -> List.of(c.device(), Results.kind(c.of()), m)))
        .distinct()
        .count();
  }

  /** Keeps some values of a size, if it can of those at which the most methods ran. */
  Slice keep(Dimension axis, int most) {
    int methods = cases.stream().mapToInt(result -> result.bests().size()).max().orElse(0);
    List<CaseResult> full = cases.stream().filter(c -> c.bests().size() == methods).toList();
    return only(axis, Text.spread(axis.values(full), most));
  }

  /** Keeps some values of a size. */
  Slice thin(Dimension axis, int most) {
    return only(axis, Text.spread(axis.values(cases), most));
  }

  private Slice only(Dimension axis, List<Integer> values) {
    return new Slice(cases.stream().filter(c -> values.contains(axis.of(c.of()))).toList(), fixed);
  }
}
