package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.TimingsFile.OriginalRow;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;

/**
 * The rows of any number of run folders and files. A row's device is what keeps times apart, so
 * rows that must not meet get different device names here.
 */
final class Dataset {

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
  private Rounds rounds = new Rounds(List.of());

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
    List<Measurement> merged = RunFolder.merge(all);
    inputs.rounds = new Rounds(merged);
    inputs.rows = inputs.rounds.applyTo(merged);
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

  List<RunRecord> recordsOf(String device) {
    return records.getOrDefault(device, List.of());
  }

  /** Returns the times whose mean a row has: one for each round, if it had rounds. */
  double[] times(Measurement row) {
    return rounds.times(row);
  }

  /** Finds the method that {@code --baseline} names, in any letter case. */
  MethodName method(String name) {
    List<MethodName> all =
        rows.stream()
            .filter(Measurement::ok)
            .map(row -> row.point().method())
            .distinct()
            .sorted()
            .toList();
    return all.stream()
        .filter(method -> method.label().equalsIgnoreCase(name))
        .max(Comparator.comparing(method -> method.label().equals(name)))
        .orElseThrow(
            () ->
                new InputException(
                    "--baseline %s is not a method that has times; use one of %s",
                    name, all.stream().map(MethodName::label).collect(Collectors.joining(", "))));
  }

  /** Returns the points that a device's runs set out to measure. */
  Set<Point> planned(String device) {
    Set<Point> planned = new HashSet<>();
    recordsOf(device).forEach(run -> planned.addAll(run.planned()));
    return planned;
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
    records.keySet().forEach(device -> planned.put(device, planned(device)));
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

  /** Runs on one device share its name if they are alike and complete each other. */
  private void addMeasurements(List<Measurement> all) {
    sources.forEach(
        (folder, source) -> {
          if (source.records().isEmpty()
              || (source.rows().isEmpty() && !source.timings().isEmpty())) {
            all.addAll(source.rows());
            return;
          }
          String device = Measurement.oneLine(source.records().get(0).device());
          String name = nameFor(source, device, folder, all);
          records.computeIfAbsent(name, key -> new ArrayList<>()).addAll(source.records());
          source.rows().forEach(row -> all.add(row.device().equals(device) ? row.on(name) : row));
        });
  }

  private String nameFor(Source source, String device, Path folder, List<Measurement> earlier) {
    if (!records.containsKey(device)) {
      return device;
    }
    for (String name : records.keySet()) {
      if (reasonApart(source, name, earlier).isEmpty()) {
        return name;
      }
    }
    notes.add(
        folder
            + " is kept apart from an earlier run: "
            + reasonApart(source, device, earlier).orElseThrow());
    return device + " (" + shortName(folder) + ")";
  }

  /** The faster of two times for one point would owe something to luck, so both are shown. */
  private Optional<String> reasonApart(Source source, String name, List<Measurement> earlier) {
    Set<Point> timed = new HashSet<>();
    earlier.stream()
        .filter(row -> row.ok() && row.device().equals(name))
        .forEach(row -> timed.add(row.point()));
    boolean repeats =
        source.rows().stream().anyMatch(row -> row.ok() && timed.contains(row.point()));
    return source.records().stream()
        .flatMap(
            run -> recordsOf(name).stream().flatMap(other -> run.differencesFrom(other).stream()))
        .findFirst()
        .or(() -> repeats ? Optional.of("it measured the same points again") : Optional.empty());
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
    List<String> runs = all.stream().map(Measurement::device).distinct().toList();
    sources.forEach(
        (folder, source) -> {
          if (source.timings().isEmpty()) {
            return;
          }
          List<RunRecord> own = source.records().stream().filter(RunRecord::original).toList();
          String device = RunRecord.ORIGINAL + (apart ? " (" + shortName(folder) + ")" : "");
          if (deviceName != null) {
            device = Measurement.oneLine(deviceName);
          } else if (!own.isEmpty()) {
            String named = Measurement.oneLine(own.get(0).device());
            // The record may add to the device's name, as in "H100 (original programs)".
            device =
                runs.stream().filter(run -> named.startsWith(run + " (")).findFirst().orElse(named);
          } else if (runs.size() == 1 && !apart) {
            device = runs.get(0);
            notes.add(
                "The timings in "
                    + folder
                    + " name no device, and are taken for "
                    + device
                    + "; if that is wrong, give --device-name.");
          }
          if (!own.isEmpty()) {
            records.computeIfAbsent(device, key -> new ArrayList<>()).addAll(own);
          }
          for (OriginalRow timing : source.timings()) {
            Measurement row = timing.on(device, !runs.isEmpty());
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
