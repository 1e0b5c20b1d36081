package org.overlapsave.analysis;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Point;

/** Decides whether a later run has lost speed or results that an earlier one had. */
record Gate(ComparedRun before, ComparedRun after, double percent) {

  /** Returns what is wrong with a change, if anything. */
  Optional<String> complaint(Change change) {
    return loss(change)
        .or(() -> slowdown(change).map(how -> "is " + how))
        .or(() -> newFailure(change))
        .map(what -> Text.name(change.of()) + " " + change.method() + " " + what);
  }

  /** A time that is gone counts, unless the later run did not ask for it. */
  Optional<String> loss(Change change) {
    if (change.after() != null) {
      return Optional.empty();
    }
    Case of = change.of();
    List<Measurement> rows = after.rows(of, change.method()).toList();
    if (rows.stream().anyMatch(row -> row.status() == Status.FAILED)) {
      return Optional.of("now fails");
    }
    if (!rows.isEmpty()) {
      return Optional.of("is now skipped: " + rows.get(rows.size() - 1).reason());
    }
    if (after.hasPlan()) {
      return Optional.of("was planned, and has no time")
          .filter(missing -> after.planned(of, change.method()));
    }
    return slowdown(new Change(of, change.method(), change.before(), after.fastest(of)))
        .filter(how -> Objects.equals(change.before(), before.fastest(of)))
        .map(how -> "has no time, and the best that is left is " + how);
  }

  private Optional<String> slowdown(Change change) {
    double slowdown = 100 * (1 / change.ratio().value() - 1);
    return change.exceedsNoise() && slowdown > percent
        ? Optional.of(Csv.number(Csv.round(slowdown, 3)) + "% slower")
        : Optional.empty();
  }

  /** Another convolution length may be as fast, but a point that went wrong is still a loss. */
  private Optional<String> newFailure(Change change) {
    List<Point> worked =
        before
            .rows(change.of(), change.method())
            .filter(Measurement::ok)
            .map(Measurement::point)
            .toList();
    return after
        .rows(change.of(), change.method())
        .filter(row -> row.status() == Status.FAILED && worked.contains(row.point()))
        .findFirst()
        .map(row -> "now fails at convolution length " + row.point().convLength());
  }
}
