package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.overlapsave.analysis.Figure.Labels;
import org.overlapsave.analysis.Figure.LegendEntry;
import org.overlapsave.analysis.Figure.Mark;
import org.overlapsave.analysis.Figure.ValueAxis;
import org.overlapsave.sweep.MethodName;

/**
 * The plot that opens a report, with every method of every run. One run shows its speedups. Several
 * show their times, since a speedup hides how fast a device is.
 */
final class Overview {
  private static final String NAME = "overview";

  private Overview() {}

  static Optional<Figure> of(List<Results> devices) {
    List<CaseResult> timed =
        devices.stream()
            .flatMap(results -> results.cases().stream())
            .filter(result -> !result.bests().isEmpty())
            .toList();
    if (timed.isEmpty()) {
      return Optional.empty();
    }
    Dimension x =
        Stream.concat(Stream.of(Dimension.FILTER_LENGTH), Stream.of(Dimension.values()))
            .filter(axis -> axis.values(timed).size() > 1)
            .findFirst()
            .orElse(Dimension.FILTER_LENGTH);
    Results first = devices.get(0);
    return Optional.of(
        devices.size() == 1 && !first.challengers().isEmpty()
            ? speedups(first, x)
            : times(devices, Slice.along(timed, x), x));
  }

  private static Figure speedups(Results results, Dimension x) {
    List<MethodName> methods = results.challengers();
    Slice slice = Slice.along(Figures.compared(results), x);
    List<Mark> marks = new ArrayList<>();
    for (CaseResult result : slice.cases()) {
      for (MethodName method : methods) {
        LegendEntry entry = LegendEntry.among(methods, method);
        marks.add(Figures.mark(result, x, results.speedup(result, method), entry, entry));
      }
    }
    String title = "Speedup over " + results.baseline();
    return new Figure(
        NAME,
        "Above the rule, a method is faster than " + results.baseline() + ". " + Figure.AT_BEST,
        marks,
        new Labels(title, String.join(", ", slice.fixed()), x.title(), "speedup", "method"),
        ValueAxis.RATIO);
  }

  private static Figure times(List<Results> devices, Slice slice, Dimension x) {
    List<String> runs = devices.stream().map(Results::device).toList();
    List<MethodName> methods =
        devices.stream()
            .flatMap(results -> results.methods().stream())
            .distinct()
            .sorted()
            .toList();
    List<Mark> marks = new ArrayList<>();
    for (CaseResult result : slice.cases()) {
      for (MethodName method : methods) {
        LegendEntry line = LegendEntry.among(methods, method);
        LegendEntry colour = runs.size() > 1 ? LegendEntry.among(runs, result.device()) : line;
        marks.add(Figures.mark(result, x, result.time(method), colour, line));
      }
    }
    return new Figure(
        NAME,
        "Lower is faster. " + Figure.AT_BEST,
        marks,
        new Labels(
            "Time against " + x.words(),
            String.join(", ", slice.fixed()),
            x.title(),
            Figure.TIME,
            runs.size() > 1 ? "run" : "method"),
        ValueAxis.LOGARITHMIC);
  }
}
