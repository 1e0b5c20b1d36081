package org.overlapsave.analysis;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.sweep.Point;

/** The main figures of an analysis, for the terminal and the top of the report. */
final class Summary {
  static final String CASE = "samples x taps x filters";

  private static final int MOST_REASONS = 2;
  private static final int MOST_NOTES = 3;
  private static final int MOST_TAPS = 11;
  private static final Pattern FIGURE = Pattern.compile("\\d[\\d.,eE+-]*");

  private Summary() {}

  static String text(Dataset inputs, List<Results> devices, List<String> notes, Path out) {
    List<String> lines = new ArrayList<>(Text.firstOf(notes, MOST_NOTES));
    lines.add(counts(inputs));
    lines.addAll(Text.firstOf(reasons(inputs, Status.FAILED), MOST_REASONS));
    lines.addAll(Text.firstOf(reasons(inputs, Status.SKIPPED), MOST_REASONS));
    for (Results results : devices) {
      lines.add("");
      if (results.cases().stream().noneMatch(CaseResult::hasBoth)) {
        lines.add("No speedup on " + results.device() + ": no case has a time for both methods.");
        continue;
      }
      lines.add("Speedup of shared over fft on " + results.device() + " (case: " + CASE + ")");
      lines.addAll(Text.table(extremes(results)));
      lines.add("");
      lines.addAll(Text.table(byTaps(results)));
    }
    lines.add("");
    lines.add("CSV files and report.html: " + out.toAbsolutePath().normalize());
    return String.join("\n", lines.stream().map(line -> line.replaceAll("\\p{Cc}", " ")).toList())
        + "\n";
  }

  static String counts(Dataset inputs) {
    List<String> counts = new ArrayList<>();
    for (Status status : Status.values()) {
      long count = inputs.rows().stream().filter(row -> row.status() == status).count();
      counts.add(count + " " + status.label());
    }
    int missing = inputs.missing();
    if (missing >= 0) {
      counts.add(missing + " missing");
    }
    return Text.count(inputs.rows().size() + Math.max(0, missing), "point")
        + ": "
        + String.join(", ", counts);
  }

  /** Returns a line for each reason, the commonest first. Reasons may differ in their figures. */
  static List<String> reasons(Dataset inputs, Status status) {
    List<Measurement> rows = inputs.rows().stream().filter(row -> row.status() == status).toList();
    return Results.group(rows, row -> FIGURE.matcher(row.reason()).replaceAll("")).values().stream()
        .sorted(Comparator.comparingInt(alike -> -alike.size()))
        .map(alike -> reason(alike.get(0), alike.size()))
        .toList();
  }

  /** Returns a header, then each variant's mean, best and worst speedup. */
  static List<List<String>> extremes(Results results) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("variant", "cases", "geomean", "best", "best case", "worst", "worst case"));
    results
        .byKind()
        .forEach(
            (kind, cases) -> {
              List<CaseResult> ranked =
                  cases.stream()
                      .filter(CaseResult::hasBoth)
                      .sorted(Comparator.comparingDouble(CaseResult::speedup))
                      .toList();
              if (ranked.isEmpty()) {
                rows.add(List.of(kind, "0", "-", "-", "", "-", ""));
                return;
              }
              CaseResult best = ranked.get(ranked.size() - 1);
              rows.add(
                  List.of(
                      kind,
                      String.valueOf(ranked.size()),
                      Text.ratio(CaseResult.meanSpeedup(ranked)),
                      Text.ratio(best.speedup()),
                      Text.sizes(best.of()),
                      Text.ratio(ranked.get(0).speedup()),
                      Text.sizes(ranked.get(0).of())));
            });
    return rows;
  }

  /** Returns a header of filter lengths, then each variant's mean speedup at them. */
  static List<List<String>> byTaps(Results results) {
    List<CaseResult> compared = results.cases().stream().filter(CaseResult::hasBoth).toList();
    List<Integer> taps = Text.spread(Dimension.FILTER_LENGTH.values(compared), MOST_TAPS);
    List<String> header = new ArrayList<>(List.of("taps"));
    taps.forEach(length -> header.add(length.toString()));
    List<List<String>> rows = new ArrayList<>(List.of(header));
    results
        .byKind()
        .forEach(
            (kind, cases) -> {
              Map<Integer, List<CaseResult>> byLength =
                  CaseResult.by(Dimension.FILTER_LENGTH, cases);
              List<String> row = new ArrayList<>(List.of(kind));
              for (int length : taps) {
                row.add(
                    Text.ratio(CaseResult.meanSpeedup(byLength.getOrDefault(length, List.of()))));
              }
              rows.add(row);
            });
    return rows;
  }

  private static String reason(Measurement first, int count) {
    Point point = first.point();
    String where =
        first.status() == Status.SKIPPED
            ? ""
            : String.join(
                " ",
                " " + Results.kind(point.of()),
                Text.sizes(point.of()) + ",",
                point.method().label(),
                String.valueOf(point.convLength()));
    String reason = first.reason().isEmpty() ? "no reason given" : first.reason();
    return count
        + " "
        + first.status().label()
        + (count > 1 ? ", such as" : "")
        + where
        + ": "
        + reason;
  }
}
