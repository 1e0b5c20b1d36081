package org.overlapsave.analysis;

import static org.overlapsave.analysis.Dimension.FILTER_COUNT;
import static org.overlapsave.analysis.Dimension.FILTER_LENGTH;
import static org.overlapsave.analysis.Dimension.SIGNAL_LENGTH;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.overlapsave.analysis.Figure.Labels;
import org.overlapsave.analysis.Figure.Mark;
import org.overlapsave.analysis.Figure.ValueAxis;
import org.overlapsave.model.Method;

/**
 * Chooses what the plots of one device show. Each holds one size fixed, at the paper's value or the
 * nearest measured, and draws a few values of another, so its cost does not grow with the run.
 */
final class Figures {

  private static final int MOST_SERIES = 4;
  private static final int MOST_TILES = 11;
  private static final String TIME = "time (ms)";
  private static final String SPEEDUP = "speedup (fft time / shared time)";
  private static final String AT_BEST = "Each method runs at its best convolution length.";

  private final String device;
  private final List<CaseResult> timed;

  private Figures(Results results) {
    device = results.device();
    timed = results.cases().stream().filter(result -> !result.timed().isEmpty()).toList();
  }

  /** Returns the figures for which there are data. */
  static List<Figure> of(Results results) {
    Figures figures = new Figures(results);
    if (figures.timed.isEmpty()) {
      return List.of();
    }
    return Stream.of(
            figures.speedup(FILTER_LENGTH, FILTER_COUNT, SIGNAL_LENGTH),
            figures.time(FILTER_LENGTH, FILTER_COUNT, SIGNAL_LENGTH),
            figures.speedup(FILTER_COUNT, FILTER_LENGTH, SIGNAL_LENGTH),
            figures.time(FILTER_COUNT, FILTER_LENGTH, SIGNAL_LENGTH),
            figures.speedup(SIGNAL_LENGTH, FILTER_LENGTH, FILTER_COUNT),
            figures.time(SIGNAL_LENGTH, FILTER_LENGTH, FILTER_COUNT),
            figures.convLength(),
            figures.heatMap(),
            figures.limit(),
            figures.crossover())
        .filter(figure -> !figure.marks().isEmpty())
        .toList();
  }

  private Figure speedup(Dimension x, Dimension series, Dimension fixed) {
    List<CaseResult> cases = few(series, fix(fixed, compared()));
    return new Figure(
        "speedup-" + x.label(),
        "Above the rule, shared is faster. " + AT_BEST,
        marks(cases, result -> Stream.of(mark(result, x, result.speedup(), series, ""))),
        labels("Speedup against " + x.words(), cases, x.title(), SPEEDUP, series, fixed),
        ValueAxis.RATIO);
  }

  private Figure time(Dimension x, Dimension series, Dimension fixed) {
    List<CaseResult> cases = few(series, fix(fixed, timed));
    return new Figure(
        "time-" + x.label(),
        AT_BEST,
        bothMethods(cases, x, series, Measurement::deviceMs),
        labels("Time against " + x.words(), cases, x.title(), TIME, series, fixed),
        ValueAxis.LOGARITHMIC);
  }

  private Figure convLength() {
    List<CaseResult> cases = few(FILTER_LENGTH, fix(FILTER_COUNT, fix(SIGNAL_LENGTH, timed)));
    Function<CaseResult, Stream<Mark>> everyRow =
        result ->
            result.timed().stream()
                .map(
                    row ->
                        new Mark(
                            Results.kind(result.of()),
                            row.point().convLength(),
                            row.deviceMs(),
                            result.of().filterLength(),
                            row.point().method().label()));
    return new Figure(
        "time-conv-length",
        "Short segments repeat work where they overlap; long ones cost more for each sample.",
        marks(cases, everyRow),
        labels(
            "Time against convolution length",
            cases,
            "convolution length (samples)",
            TIME,
            FILTER_LENGTH,
            SIGNAL_LENGTH,
            FILTER_COUNT),
        ValueAxis.LOGARITHMIC);
  }

  private Figure heatMap() {
    List<CaseResult> all = fix(SIGNAL_LENGTH, compared());
    List<CaseResult> cases = keep(FILTER_COUNT, MOST_TILES, keep(FILTER_LENGTH, MOST_TILES, all));
    return new Figure(
        "speedup-map",
        "Blue where shared is faster, orange where fft is.",
        marks(cases, r -> Stream.of(mark(r, FILTER_LENGTH, r.speedup(), FILTER_COUNT, ""))),
        labels(
            "Speedup of shared over fft",
            cases,
            FILTER_LENGTH.title(),
            "speedup",
            FILTER_COUNT,
            SIGNAL_LENGTH),
        ValueAxis.HEAT);
  }

  private Figure limit() {
    List<CaseResult> cases = few(FILTER_COUNT, fix(SIGNAL_LENGTH, timed));
    return new Figure(
        "limit-share",
        "At 100%, a case takes as long as moving its signal and output once at the measured write"
            + " bandwidth. A case that fits the cache can pass that.",
        bothMethods(cases, FILTER_LENGTH, FILTER_COUNT, row -> 100 * row.limitShare()),
        labels(
            "Share of the bandwidth limit",
            cases,
            FILTER_LENGTH.title(),
            "share of the limit (%)",
            FILTER_COUNT,
            SIGNAL_LENGTH),
        ValueAxis.PERCENT);
  }

  private Figure crossover() {
    List<CaseResult> cases = few(SIGNAL_LENGTH, fix(FILTER_COUNT, compared()));
    Function<CaseResult, Stream<Mark>> speedup =
        r -> Stream.of(mark(r, FILTER_LENGTH, r.speedup(), SIGNAL_LENGTH, ""));
    List<Mark> marks = marks(cases, speedup);
    List<Mark> ringed =
        Results.group(cases, result -> Results.kind(result.of())).values().stream()
            .flatMap(Crossover::all)
            .flatMap(
                crossover ->
                    marks.stream()
                        .filter(
                            mark ->
                                mark.x() == crossover.from()
                                    && mark.series() == crossover.longest().signalLength()
                                    && mark.panel().equals(Results.kind(crossover.longest()))))
            .toList();
    return new Figure(
        "crossover",
        ringed.isEmpty()
            ? "No line ends below the rule: here fft does not overtake shared."
            : "A ring marks the filter length from which fft stays faster than shared.",
        marks,
        ringed,
        labels("Crossover", cases, FILTER_LENGTH.title(), SPEEDUP, SIGNAL_LENGTH, FILTER_COUNT),
        ValueAxis.RATIO);
  }

  private List<CaseResult> compared() {
    return timed.stream().filter(CaseResult::hasBoth).toList();
  }

  private Labels labels(
      String title,
      List<CaseResult> cases,
      String x,
      String y,
      Dimension series,
      Dimension... fixed) {
    List<String> parts = new ArrayList<>(List.of(device));
    for (Dimension axis : fixed) {
      axis.values(cases).forEach(value -> parts.add(Text.size(value) + " " + axis.unit()));
    }
    return new Labels(title, String.join(", ", parts), x, y, series.unit());
  }

  private static List<Mark> bothMethods(
      List<CaseResult> cases, Dimension x, Dimension series, ToDoubleFunction<Measurement> y) {
    return marks(
        cases,
        result ->
            Stream.of(Method.values())
                .map(method -> mark(result, x, result.get(method, y), series, method.label())));
  }

  private static List<Mark> marks(List<CaseResult> cases, Function<CaseResult, Stream<Mark>> of) {
    return cases.stream().flatMap(of).filter(m -> Double.isFinite(m.y()) && m.y() > 0).toList();
  }

  private static Mark mark(
      CaseResult result, Dimension x, double y, Dimension series, String method) {
    return new Mark(
        Results.kind(result.of()), x.of(result.of()), y, series.of(result.of()), method);
  }

  /** Keeps one value of an axis: of those with the most variants, the nearest to the paper's. */
  private static List<CaseResult> fix(Dimension axis, List<CaseResult> cases) {
    Comparator<Map.Entry<Integer, List<CaseResult>>> variants =
        Comparator.comparingInt(
            e -> -Results.group(e.getValue(), r -> Results.kind(r.of())).size());
    return CaseResult.by(axis, cases).entrySet().stream()
        .min(variants.thenComparingDouble(e -> Math.abs(Math.log(e.getKey() / axis.inPaper()))))
        .map(Map.Entry::getValue)
        .orElse(List.of());
  }

  private static List<CaseResult> few(Dimension axis, List<CaseResult> cases) {
    return keep(axis, MOST_SERIES, cases);
  }

  /** Keeps some values of an axis, if it can of those at which both methods ran. */
  private static List<CaseResult> keep(Dimension axis, int most, List<CaseResult> cases) {
    List<CaseResult> compared = cases.stream().filter(CaseResult::hasBoth).toList();
    List<Integer> values = Text.spread(axis.values(compared.isEmpty() ? cases : compared), most);
    return cases.stream().filter(result -> values.contains(axis.of(result.of()))).toList();
  }
}
