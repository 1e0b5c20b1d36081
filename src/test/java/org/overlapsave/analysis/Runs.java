package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;

/** Small runs for tests. */
final class Runs {
  static final Path DATA = Path.of("src/test/resources/analysis");

  /** A run folder of format 1, which every release must open. */
  static final Path STORED = DATA.resolve("run");

  private Runs() {}

  static Point point(int taps, MethodName method) {
    return new Point(new Case(Variant.C2C, Precision.SINGLE, 4096, taps, 2), method, 1024);
  }

  static Measurement ok(int taps, MethodName method, double ms, double error) {
    return new Measurement(
        point(taps, method),
        Measurement.Status.OK,
        "",
        ms,
        error,
        1.5,
        9,
        1e-7,
        "gpu",
        Measurement.Stop.BUDGET,
        0.5,
        Measurement.GRID);
  }

  static Measurement round(int round, int convLength, MethodName method, double ms) {
    Point point = new Point(point(65, method).of(), method, convLength);
    return new Measurement(
        point, Measurement.Status.OK, "", ms, Double.NaN, 1.5, 3, 1e-7, "gpu", null, 1 / ms, round);
  }

  static RunRecord record(String device, String measuring, String command, List<Point> planned) {
    return new RunRecord(
        "1", "abc", Map.of(), measuring, device, "d", "17", "h", "", command, 3e12, planned);
  }

  static String text(Measurement... rows) {
    return Stream.of(rows)
        .map(Measurement::csvRow)
        .collect(Collectors.joining("", Measurement.CSV_HEADER, ""));
  }

  static Path folder(Path folder, Measurement... rows) throws IOException {
    Files.writeString(Files.createDirectories(folder).resolve("measurements.csv"), text(rows));
    return folder;
  }

  static Dataset read(Path... paths) throws IOException {
    return Dataset.read(List.of(paths), null, null);
  }
}
