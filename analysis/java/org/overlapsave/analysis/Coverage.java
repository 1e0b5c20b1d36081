package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.sweep.Point;

/** How much of what was planned has a time, and why the rest has none. */
final class Coverage {
  private static final Pattern FIGURE = Pattern.compile("\\d[\\d.,eE+-]*");

  private Coverage() {}

  static String counts(Dataset dataset) {
    List<String> counts = new ArrayList<>();
    for (Status status : Status.values()) {
      counts.add(rows(dataset, status).size() + " " + status.label());
    }
    int missing = dataset.missing();
    if (missing >= 0) {
      counts.add(missing + " missing");
    }
    return Text.count(dataset.rows().size() + Math.max(0, missing), "point")
        + ": "
        + String.join(", ", counts);
  }

  /** Returns what a reader must know before trusting the figures. */
  static List<String> warnings(Dataset dataset, List<Results> devices) {
    List<String> warnings = new ArrayList<>();
    int failed = rows(dataset, Status.FAILED).size();
    if (failed > 0 || dataset.missing() > 0) {
      warnings.add(
          "The run is not complete: %s failed, and %s missing."
              .formatted(Text.count(failed, "point"), Math.max(0, dataset.missing())));
    }
    long withoutRounds =
        devices.stream()
            .flatMap(results -> results.cases().stream())
            .flatMap(result -> result.bests().values().stream())
            .filter(best -> best.stop() != null)
            .count();
    if (withoutRounds > 0) {
      warnings.add(
          Text.count(withoutRounds, "best time")
              + " had no rounds; such an interval leaves out what changes between processes.");
    }
    return warnings;
  }

  /** Returns a line for each reason, the commonest first. Reasons may differ in their figures. */
  static List<String> reasons(Dataset dataset, Status status) {
    return Results.group(rows(dataset, status), row -> FIGURE.matcher(row.reason()).replaceAll(""))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(alike -> -alike.size()))
        .map(alike -> reason(alike.get(0), alike.size()))
        .toList();
  }

  private static List<Measurement> rows(Dataset dataset, Status status) {
    return dataset.rows().stream().filter(row -> row.status() == status).toList();
  }

  private static String reason(Measurement first, int count) {
    Point point = first.point();
    String where =
        first.status() == Status.SKIPPED
            ? ""
            : " " + Text.name(point.of()) + ", " + point.method() + " " + point.convLength();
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
