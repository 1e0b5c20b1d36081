package org.overlapsave.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.overlapsave.analysis.CaseTable;
import org.overlapsave.analysis.Csv;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.internal.device.Device;
import org.overlapsave.sweep.Point;

/** What is left to do for a shard's points, given the rows that its folder has. */
final class Agenda {
  private final Device device;
  private final Catalog catalog;
  private final List<Point> points;
  private final Map<Point, Status> recorded = new HashMap<>();
  private final List<Measurement> skips = new ArrayList<>();
  private final List<Point> missing = new ArrayList<>();
  private final List<Point> retries = new ArrayList<>();

  Agenda(SweepRequest request, List<Point> points, Path folder) throws IOException {
    this.device = request.device();
    this.catalog = request.catalog();
    this.points = points;
    RunFolder.measurements(folder).stream()
        .filter(row -> row.round() == Measurement.GRID)
        .forEach(row -> recorded.put(row.point(), row.status()));
    for (Point point : points) {
      Status status = recorded.get(point);
      if (status == Status.OK) {
        continue;
      }
      Optional<String> obstacle = catalog.obstacle(device, point);
      if (obstacle.isEmpty()) {
        (status == Status.FAILED ? retries : missing).add(point);
      } else if (status != Status.SKIPPED) {
        skips.add(Measurement.skipped(point, device.info().name(), obstacle.get()));
      }
    }
  }

  List<Point> points() {
    return points;
  }

  /** {@return the rows, not yet written, of points that cannot run} */
  List<Measurement> skips() {
    return skips;
  }

  /** Retries come last: a few that always crash would otherwise end every attempt at its start. */
  List<Point> toMeasure() {
    return Stream.concat(missing.stream(), retries.stream()).toList();
  }

  boolean failedBefore(Point point) {
    return recorded.get(point) == Status.FAILED;
  }

  @Override
  public String toString() {
    int open = missing.size() + retries.size();
    long done = points.stream().filter(point -> recorded.get(point) == Status.OK).count();
    return points.size()
        + " points: "
        + (open + " to measure")
        + (retries.isEmpty() ? "" : " (" + retries.size() + " failed before)")
        + (", " + (points.size() - open - done) + " skipped, " + done + " done");
  }

  /** Writes a CSV row for each point, with what a sweep would do about it. */
  void list(Appendable out) throws IOException {

    CaseTable table = new CaseTable(Csv.row(Csv.POINT_COLUMNS, "action", "reason"));
    for (Point point : points) {
      boolean done = recorded.get(point) == Status.OK;
      Optional<String> obstacle = done ? Optional.empty() : catalog.obstacle(device, point);
      String action = done ? "done" : obstacle.isPresent() ? "skip" : "measure";
      table.add(point.of(), Csv.row(Csv.cells(point), action, obstacle.orElse("")));
    }
    CSVPrinter csv = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get().print(out);
    csv.printRecords(table.lines());
    csv.flush();
  }
}
