package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.sweep.Point;

/** Reads what the shards of a sweep have left in their folder. */
public final class RunFolder {
  private RunFolder() {}

  /**
   * Returns one row for each point, device and round in the folder's files, and none if there is no
   * folder. A last line without its line break is left out: cut it off before you append.
   */
  public static List<Measurement> measurements(Path folder) throws IOException {
    List<Measurement> rows = new ArrayList<>();
    for (Path file : measurementFiles(folder)) {
      rows.addAll(MeasurementsFile.read(file, true, note -> {}));
    }
    return merge(rows);
  }

  /**
   * Returns the record of every shard and attempt, and none if there is no folder.
   *
   * @throws org.overlapsave.model.InputException if one is damaged or has a newer format
   */
  public static List<RunRecord> records(Path folder) throws IOException {
    List<RunRecord> records = new ArrayList<>();
    for (Path file : files(folder, "run([-.].*)?\\.properties")) {
      records.add(RunRecord.read(file));
    }
    return records;
  }

  static List<Path> measurementFiles(Path folder) throws IOException {
    return files(folder, "(measurements.*|rounds([-.].*)?)\\.csv");
  }

  /** Lists the files whose names, in lower case, match a pattern. */
  static List<Path> files(Path folder, String pattern) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(
              file -> file.getFileName().toString().toLowerCase(Locale.ROOT).matches(pattern))
          .sorted()
          .toList();
    }
  }

  /** Of repeated rows, keeps the fastest that is ok, the first on a tie; failing that, the last. */
  static List<Measurement> merge(List<Measurement> rows) {
    record RowKey(String device, Point point, int round) {}
    Map<RowKey, Measurement> kept = new LinkedHashMap<>();
    for (Measurement row : rows) {
      kept.merge(new RowKey(row.device(), row.point(), row.round()), row, RunFolder::preferred);
    }
    return List.copyOf(kept.values());
  }

  private static Measurement preferred(Measurement earlier, Measurement later) {
    if (earlier.status() != Status.OK) {
      return later;
    }
    return later.ok() && later.deviceMs() < earlier.deviceMs() ? later : earlier;
  }
}
