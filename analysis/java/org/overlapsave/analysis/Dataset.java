package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.TimingsFile.OriginalRow;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;

/**
 * The rows of any number of run folders and files. A row's device is what keeps times apart, so
 * rows that must not meet get different device names here.
 */
final class Dataset {
  private static final String ORIGINAL = "original";

  /** What was read in one folder. */
  private record Source(
      List<RunRecord> records, List<Measurement> rows, List<OriginalRow> timings) {}

  private final Map<Path, Source> sources = new LinkedHashMap<>();
  private final Set<Path> files = new HashSet<>();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, List<RunRecord>> records = new LinkedHashMap<>();
  private final IdentityHashMap<Measurement, OriginalRow> timings = new IdentityHashMap<>();
  private final @Nullable Variant variant;
  private List<Measurement> rows = List.of();

  private Dataset(@Nullable Variant variant) {
    this.variant = variant;
  }

  /**
   * Reads folders and files.
   *
   * @param variant that of timing files whose names do not say
   * @param deviceName that of all timing files
   */
  static Dataset read(List<Path> paths, @Nullable Variant variant, @Nullable String deviceName)
      throws IOException {
    Dataset inputs = new Dataset(variant);
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        inputs.readFolder(path);
      } else {
        inputs.readFile(path);
      }
    }
    List<Measurement> all = new ArrayList<>();
    inputs.addMeasurements(all);
    inputs.addTimings(all, deviceName);
    inputs.rows = RunFolder.merge(all);
    if (all.isEmpty() && inputs.records.isEmpty()) {
      throw new InputException(
          "there are no measurements in %s",
          paths.stream().map(Path::toString).collect(Collectors.joining(", ")));
    }
    return inputs;
  }

  /** Returns one row for each point and device. */
  List<Measurement> rows() {
    return rows;
  }

  /** Returns the records of each device that has any. */
  Map<String, List<RunRecord>> records() {
    return records;
  }

  /** Returns what the user should hear about the reading. */
  List<String> notes() {
    return notes;
  }

  /** Returns the timing that a row came from, if it did. */
  @Nullable OriginalRow timingOf(Measurement row) {
    return timings.get(row);
  }

  void refuseToReplace(Path output) throws IOException {
    if (Files.exists(output) && files.contains(output.toRealPath())) {
      throw new InputException("%s is an input, and would be replaced; write elsewhere", output);
    }
  }

  /** Counts the planned points that have no row; -1 if no record says what was planned. */
  int missing() {
    Map<String, Set<Point>> planned = new HashMap<>();
    records.forEach(
        (device, list) ->
            list.forEach(
                run ->
                    planned.computeIfAbsent(device, d -> new HashSet<>()).addAll(run.planned())));
    if (planned.values().stream().allMatch(Set::isEmpty)) {
      return -1;
    }
    rows.forEach(row -> planned.getOrDefault(row.device(), new HashSet<>()).remove(row.point()));
    return planned.values().stream().mapToInt(Set::size).sum();
  }

  private void readFolder(Path folder) throws IOException {
    Source source = source(folder);
    List<Path> measured = RunFolder.measurementFiles(folder);
    for (Path file : measured) {
      readFile(file);
    }
    boolean timed = false;
    for (Path file : RunFolder.files(folder, "[^.].*\\.dat")) {
      if (TimingsFile.holdsTimings(file)) {
        timed = true;
        readFile(file, true);
      } else {
        notes.add(file + ": left out, since it holds no timings");
      }
    }
    if (measured.isEmpty() && !timed && source.records().isEmpty()) {
      throw new InputException("%s holds no measurements*.csv and no .dat file of timings", folder);
    }
  }

  private void readFile(Path file) throws IOException {
    boolean timed =
        TimingsFile.holdsTimings(file)
            || file.getFileName().toString().toLowerCase(Locale.ROOT).endsWith(".dat");
    readFile(file, timed);
  }

  private void readFile(Path file, boolean timed) throws IOException {
    if (!files.add(file.toRealPath())) {
      return;
    }
    Source source = source(file.toAbsolutePath().resolveSibling(""));
    if (timed) {
      source.timings().addAll(TimingsFile.read(file, variant, notes::add));
    } else {
      source.rows().addAll(MeasurementsFile.read(file, false, notes::add));
    }
  }

  private Source source(Path folder) throws IOException {
    Path real = folder.toRealPath();
    Source source = sources.get(real);
    if (source == null) {
      source = new Source(RunFolder.records(folder), new ArrayList<>(), new ArrayList<>());
      sources.put(real, source);
    }
    return source;
  }

  /** Runs on one device share its name unless their kernels, options or driver differ. */
  private void addMeasurements(List<Measurement> all) {
    sources.forEach(
        (folder, source) -> {
          if (source.records().isEmpty()
              || (source.rows().isEmpty() && !source.timings().isEmpty())) {
            all.addAll(source.rows());
            return;
          }
          RunRecord run = source.records().get(0);
          String device = Measurement.oneLine(run.device());
          String name = nameFor(run, device, folder);
          records.computeIfAbsent(name, key -> new ArrayList<>()).addAll(source.records());
          source.rows().forEach(row -> all.add(row.device().equals(device) ? row.on(name) : row));
        });
  }

  private String nameFor(RunRecord run, String device, Path folder) {
    for (Map.Entry<String, List<RunRecord>> known : records.entrySet()) {
      if (run.differencesFrom(known.getValue().get(0)).isEmpty()) {
        return known.getKey();
      }
    }
    List<RunRecord> rivals = records.get(device);
    if (rivals == null) {
      return device;
    }
    notes.add(
        folder
            + " is kept apart from an earlier run: "
            + run.differencesFrom(rivals.get(0)).get(0));
    return device + " (" + shortName(folder) + ")";
  }

  /** Timings name no device. Folders that hold the same program are taken for different ones. */
  private void addTimings(List<Measurement> all, @Nullable String deviceName) {
    List<List<Object>> programs =
        sources.values().stream()
            .flatMap(
                source ->
                    source.timings().stream()
                        .map(
                            row ->
                                List.<Object>of(row.point().of().variant(), row.point().method()))
                        .distinct())
            .toList();
    boolean apart = programs.size() > new HashSet<>(programs).size();
    sources.forEach(
        (folder, source) -> {
          if (source.timings().isEmpty()) {
            return;
          }
          String device = apart ? ORIGINAL + " (" + shortName(folder) + ")" : ORIGINAL;
          if (deviceName != null) {
            device = Measurement.oneLine(deviceName);
          } else if (!source.records().isEmpty()
              && source.records().get(0).kernels().equals(ORIGINAL)) {
            device = Measurement.oneLine(source.records().get(0).device());
            records.computeIfAbsent(device, key -> new ArrayList<>()).addAll(source.records());
          }
          for (OriginalRow timing : source.timings()) {
            Measurement row = timing.on(device);
            timings.put(row, timing);
            all.add(row);
          }
        });
  }

  /** Returns a folder's name, or its whole path if another input's folder has that name too. */
  private String shortName(Path folder) {
    Path name = folder.getFileName();
    boolean unique =
        name != null && sources.keySet().stream().filter(each -> each.endsWith(name)).count() == 1;
    return String.valueOf(unique ? name : folder);
  }
}
