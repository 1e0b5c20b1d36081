package org.overlapsave.analysis;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.sweep.MethodName;

/**
 * The main tables of an analysis, for the terminal and the report. Each is a header and rows, in
 * which all runs stand together.
 */
final class Summary {
  private static final int MOST_REASONS = 2;
  private static final int MOST_NOTES = 3;
  private static final int MOST_TAPS = 11;

  private final List<Results> devices;
  private final List<Line> lines = new ArrayList<>();

  /** A method on one device, and some cases of one kind. */
  private record Line(Results results, String kind, MethodName method, List<CaseResult> cases) {
    Estimate speedup(CaseResult result) {
      return results.speedup(result, method);
    }
  }

  Summary(List<Results> devices) {
    this.devices = devices;
    for (Results results : devices) {
      for (MethodName method : results.challengers()) {
        Results.group(results.compared(results.cases(), method), c -> Results.kind(c.of()))
            .forEach((kind, cases) -> lines.add(new Line(results, kind, method, cases)));
      }
    }
  }

  String text(Dataset dataset, List<String> notes, Path out) {
    List<String> text = new ArrayList<>(Text.firstOf(notes, MOST_NOTES));
    text.add(Coverage.counts(dataset));
    text.addAll(Text.firstOf(Coverage.reasons(dataset, Status.FAILED), MOST_REASONS));
    text.addAll(Text.firstOf(Coverage.reasons(dataset, Status.SKIPPED), MOST_REASONS));
    text.addAll(List.of("", Headline.of(devices)));
    text.addAll(Coverage.warnings(dataset, devices));
    for (List<List<String>> table : List.of(runs(), extremes(), byTaps(), overtakes())) {
      if (table.size() > 1) {
        text.add("");
        text.addAll(Text.table(table));
      }
    }
    text.add("");
    if (!lines.isEmpty()) {
      text.add(legend());
    }
    text.add("CSV files and report.html: " + out.toAbsolutePath().normalize());
    return Text.lines(text);
  }

  String legend() {
    boolean channels =
        lines.stream().flatMap(l -> l.cases.stream()).anyMatch(c -> c.of().channelCount() > 1);
    return "Speedups are over %s, with 95%% intervals; %s marks one wider than ±%s%%. A case is samples x taps x filters%s."
        .formatted(
            devices.get(0).baseline(),
            Text.NOISY,
            Csv.number(100 * Estimate.MOST_NOISE),
            channels ? " x channels" : "");
  }

  /** Holds each run's methods against the same methods of the first run. */
  List<List<String>> runs() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("run", "method", "cases", "speedup", "against the first run"));
    for (Results results : devices.size() > 1 ? devices : List.<Results>of()) {
      for (MethodName method : results.methods()) {
        Estimate relative =
            Headline.relativeSpeed(
                results, devices.get(0), result -> Optional.ofNullable(result.best(method)));
        rows.add(
            List.of(
                results.device(),
                method.label(),
                "" + results.cases().stream().filter(c -> c.best(method) != null).count(),
                method.equals(results.baseline())
                    ? "1"
                    : Text.estimate(results.meanSpeedup(results.cases(), method)),
                results.equals(devices.get(0)) ? "1" : Text.estimate(relative)));
      }
    }
    return rows;
  }

  /** Gives each method's mean, best and worst speedup in each variant. */
  List<List<String>> extremes() {
    return table(
        List.of("geomean", "cases", "noisy", "best", "best case", "worst", "worst case"),
        line -> {
          Comparator<CaseResult> order = Comparator.comparingDouble(c -> line.speedup(c).value());
          CaseResult best = Collections.max(line.cases, order);
          CaseResult worst = Collections.min(line.cases, order);
          return List.of(
              Text.estimate(line.results.meanSpeedup(line.cases, line.method)),
              "" + line.cases.size(),
              "" + line.cases.stream().map(line::speedup).filter(Estimate::tooNoisy).count(),
              Text.estimate(line.speedup(best)),
              Text.sizes(best.of()),
              Text.estimate(line.speedup(worst)),
              Text.sizes(worst.of()));
        });
  }

  /** Gives the mean speedup at some filter lengths, if there are several. */
  List<List<String>> byTaps() {
    List<CaseResult> all = lines.stream().flatMap(line -> line.cases.stream()).toList();
    List<Integer> taps = Text.spread(Dimension.FILTER_LENGTH.values(all), MOST_TAPS);
    if (taps.size() < 2) {
      return List.of();
    }
    return table(
        taps.stream().map(n -> n.equals(taps.get(0)) ? Text.count(n, "tap") : "" + n).toList(),
        line -> {
          Map<Integer, List<CaseResult>> byLength =
              CaseResult.by(Dimension.FILTER_LENGTH, line.cases);
          return taps.stream()
              .map(n -> line.results.meanSpeedup(byLength.getOrDefault(n, List.of()), line.method))
              .map(mean -> Text.ratio(mean.value()) + Text.mark(mean))
              .toList();
        });
  }

  /** Says where the lead passes as filters grow, between any method and the baseline or ours. */
  List<List<String>> overtakes() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(start("run", "variant", "method", "loses to", "in series", "from taps", "median"));
    for (Results results : devices) {
      List<MethodName> references = List.of(results.baseline(), MethodName.SHARED, MethodName.FFT);
      for (MethodName method : results.methods()) {
        for (MethodName rival : results.methods()) {
          if (!method.equals(rival)
              && (references.contains(method) || references.contains(rival))) {
            results
                .byKind()
                .forEach(
                    (kind, cases) ->
                        overtake(new Line(results, kind, method, cases), rival)
                            .ifPresent(rows::add));
          }
        }
      }
    }
    return rows;
  }

  private Optional<List<String>> overtake(Line line, MethodName rival) {
    List<Crossover> all = Crossover.all(line.cases, line.method, rival).toList();
    List<String> taps =
        all.stream()
            .filter(Crossover::changesLead)
            .map(Crossover::from)
            .sorted()
            .map(Csv::number)
            .toList();
    if (taps.isEmpty()) {
      return Optional.empty();
    }
    String most = taps.get(taps.size() - 1);
    return Optional.of(
        start(
            line.results.device(),
            line.kind,
            line.method.label(),
            rival.label(),
            taps.size() + " of " + all.size(),
            taps.get(0).equals(most) ? most : taps.get(0) + " to " + most,
            taps.get(taps.size() / 2)));
  }

  private List<List<String>> table(List<String> header, Function<Line, List<String>> cells) {
    List<List<String>> rows = new ArrayList<>(List.of(start("run", "method", "variant")));
    rows.get(0).addAll(header);
    for (Line line : lines) {
      List<String> row = start(line.results.device(), line.method.label(), line.kind);
      row.addAll(cells.apply(line));
      rows.add(row);
    }
    return rows;
  }

  /** Starts a row. A lone run needs no column. */
  private List<String> start(String run, String... cells) {
    List<String> row = new ArrayList<>(devices.size() > 1 ? List.of(run) : List.of());
    row.addAll(List.of(cells));
    return row;
  }
}
