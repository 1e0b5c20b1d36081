package org.overlapsave.analysis;

import static org.overlapsave.analysis.Dimension.CHANNEL_COUNT;
import static org.overlapsave.analysis.Dimension.FILTER_COUNT;
import static org.overlapsave.analysis.Dimension.FILTER_LENGTH;
import static org.overlapsave.analysis.Dimension.SIGNAL_LENGTH;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.overlapsave.analysis.Figure.Labels;
import org.overlapsave.analysis.Figure.LegendEntry;
import org.overlapsave.analysis.Figure.Mark;
import org.overlapsave.analysis.Figure.ValueAxis;
import org.overlapsave.sweep.MethodName;

/**
 * Chooses what the detailed plots of one device show. A colour is a value of some size, and a kind
 * of line is a method.
 */
final class Figures {
  private static final int MOST_COLOURS = 4;
  private static final int MOST_LINES = 8;
  private static final int MOST_TILES = 11;

  private final Results results;
  private final List<CaseResult> timed;
  private final List<CaseResult> compared;
  private final List<MethodName> challengers;

  private Figures(Results results) {
    this.results = results;
    timed = results.cases().stream().filter(result -> !result.timed().isEmpty()).toList();
    compared = compared(results);
    challengers = results.challengers();
  }

  /** Returns the figures for which there are data. */
  static List<Figure> of(Results results) {
    Figures figures = new Figures(results);
    List<Figure> all = new ArrayList<>();
    for (Dimension x : List.of(FILTER_LENGTH, FILTER_COUNT, SIGNAL_LENGTH, CHANNEL_COUNT)) {
      if (x != CHANNEL_COUNT || x.values(figures.timed).size() > 1) {
        Dimension colour = x == FILTER_LENGTH ? FILTER_COUNT : FILTER_LENGTH;
        all.addAll(List.of(figures.speedup(x, colour), figures.time(x, colour)));
      }
    }
    all.addAll(List.of(figures.convLength(), figures.limit()));
    figures.challengers.stream()
        .findFirst()
        .ifPresent(first -> all.addAll(List.of(figures.heatMap(first), figures.crossover(first))));
    return all.stream().filter(figure -> !figure.marks().isEmpty()).toList();
  }

  /** Returns the cases in which the baseline and another method have a time. */
  static List<CaseResult> compared(Results results) {
    return results.cases().stream()
        .filter(result -> result.best(results.baseline()) != null && result.bests().size() > 1)
        .toList();
  }

  static Mark mark(
      CaseResult result, Dimension x, Estimate y, LegendEntry colour, LegendEntry line) {
    return new Mark(Results.kind(result.of()), x.of(result.of()), y, colour, line);
  }

  private Figure speedup(Dimension x, Dimension colour) {
    Slice slice = Slice.along(compared, x, colour).keep(colour, colours(challengers));
    return new Figure(
        "speedup-" + x.label(),
        "Above the rule, a method is faster than " + results.baseline() + ".",
        marks(slice, x, colour, challengers, results::speedup),
        labels("Speedup against " + x.words(), slice, x.title(), speedupTitle(), colour),
        ValueAxis.RATIO);
  }

  private Figure time(Dimension x, Dimension colour) {
    Slice slice = Slice.along(timed, x, colour).keep(colour, colours(results.methods()));
    return new Figure(
        "time-" + x.label(),
        Figure.AT_BEST,
        marks(slice, x, colour, results.methods(), CaseResult::time),
        labels("Time against " + x.words(), slice, x.title(), Figure.TIME, colour),
        ValueAxis.LOGARITHMIC);
  }

  private Figure convLength() {
    Slice slice = Slice.along(timed, FILTER_LENGTH).keep(FILTER_LENGTH, colours(results.methods()));
    List<Mark> marks =
        slice.cases().stream()
            .flatMap(result -> result.timed().stream())
            .filter(row -> row.point().convLength() > 0)
            .map(
                row ->
                    new Mark(
                        Results.kind(row.point().of()),
                        row.point().convLength(),
                        row.time(),
                        LegendEntry.size(row.point().of().filterLength()),
                        LegendEntry.among(results.methods(), row.point().method())))
            .toList();
    return new Figure(
        "time-conv-length",
        "Short segments repeat work where they overlap; long ones cost more for each sample.",
        marks,
        labels(
            "Time against convolution length",
            slice,
            "convolution length (samples)",
            Figure.TIME,
            FILTER_LENGTH),
        ValueAxis.LOGARITHMIC);
  }

  private Figure limit() {
    Slice slice = Slice.along(timed, FILTER_LENGTH, FILTER_COUNT).keep(FILTER_COUNT, MOST_COLOURS);
    BiFunction<CaseResult, MethodName, Estimate> share =
        (result, method) ->
            new Estimate(1, result.time(method).noise())
                .times(100 * result.get(method, Measurement::limitShare));
    return new Figure(
        "limit-share",
        "At 100%, a case takes as long as moving its signal and output once at the measured write"
            + " bandwidth. A case that fits the cache can pass that.",
        marks(slice, FILTER_LENGTH, FILTER_COUNT, results.methods(), share),
        labels(
            "Share of the bandwidth limit",
            slice,
            FILTER_LENGTH.title(),
            "share of the limit (%)",
            FILTER_COUNT),
        ValueAxis.PERCENT);
  }

  private Figure heatMap(MethodName method) {
    Slice slice =
        Slice.along(results.compared(timed, method), FILTER_LENGTH, FILTER_COUNT)
            .thin(FILTER_LENGTH, MOST_TILES)
            .thin(FILTER_COUNT, MOST_TILES);
    return new Figure(
        "speedup-map",
        "Blue where " + method + " is faster, orange where " + results.baseline() + " is.",
        marks(slice, FILTER_LENGTH, FILTER_COUNT, List.of(method), results::speedup),
        labels(
            "Speedup of " + method + " over " + results.baseline(),
            slice,
            FILTER_LENGTH.title(),
            "speedup",
            FILTER_COUNT),
        ValueAxis.HEAT);
  }

  private Figure crossover(MethodName method) {
    MethodName baseline = results.baseline();
    Slice slice =
        Slice.along(results.compared(timed, method), FILTER_LENGTH, SIGNAL_LENGTH)
            .thin(SIGNAL_LENGTH, MOST_COLOURS);
    List<Mark> marks =
        marks(slice, FILTER_LENGTH, SIGNAL_LENGTH, List.of(method), results::speedup);
    List<Mark> ringed =
        Crossover.all(slice.cases(), method, baseline)
            .flatMap(
                crossover ->
                    marks.stream()
                        .filter(
                            mark ->
                                mark.x() == crossover.from()
                                    && mark.colour().rank() == crossover.longest().signalLength()
                                    && mark.panel().equals(Results.kind(crossover.longest()))))
            .toList();
    return new Figure(
        "crossover",
        (ringed.isEmpty()
                ? "No line ends below the rule: here %s does not overtake %s."
                : "A ring marks the filter length from which %s stays faster than %s.")
            .formatted(baseline, method),
        marks,
        ringed,
        labels("Crossover", slice, FILTER_LENGTH.title(), speedupTitle(), SIGNAL_LENGTH),
        ValueAxis.RATIO);
  }

  private String speedupTitle() {
    return "speedup over " + results.baseline();
  }

  private static int colours(List<MethodName> methods) {
    return Math.max(2, Math.min(MOST_COLOURS, MOST_LINES / Math.max(1, methods.size())));
  }

  private Labels labels(String title, Slice slice, String x, String y, Dimension colour) {
    String subtitle = results.device() + ", " + String.join(", ", slice.fixed());
    return new Labels(title, subtitle, x, y, colour.unit());
  }

  private List<Mark> marks(
      Slice slice,
      Dimension x,
      Dimension colour,
      List<MethodName> methods,
      BiFunction<CaseResult, MethodName, Estimate> y) {
    List<Mark> marks = new ArrayList<>();
    for (CaseResult result : slice.cases()) {
      LegendEntry size = LegendEntry.size(colour.of(result.of()));
      for (MethodName method : methods) {
        LegendEntry line = LegendEntry.among(results.methods(), method);
        marks.add(mark(result, x, y.apply(result, method), size, line));
      }
    }
    return marks;
  }
}
