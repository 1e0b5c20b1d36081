package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.analysis.Measurement.Stop;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Named;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.VariantName;
import org.overlapsave.table.Table;
import org.overlapsave.table.TableRow;

/** Reads a measurements file by the names in its header. */
final class MeasurementsFile {
  static final String NO_TIME = "its time is zero, negative or not a number";

  private static final List<String> REQUIRED =
      Stream.concat(Csv.CASE_COLUMNS.stream(), Stream.of("method", "device_ms", "device")).toList();

  private final TableRow header;
  private final Map<String, Integer> columns = new HashMap<>();
  private final Map<String, Enum<?>> words = new HashMap<>();
  private final Map<String, VariantName> variants = new HashMap<>();
  private final Map<String, MethodName> methods = new HashMap<>();
  private final Map<Status, TableRow> lastOfStatus = new EnumMap<>(Status.class);

  private MeasurementsFile(TableRow header) {
    this.header = header;
    List<String> names = names(header);
    for (int i = 0; i < names.size(); i++) {
      if (columns.put(names.get(i), i) != null && Measurement.COLUMNS.contains(names.get(i))) {
        throw header.error("two columns are named %s", names.get(i));
      }
    }
    List<String> missing = REQUIRED.stream().filter(name -> !names.contains(name)).toList();
    if (!missing.isEmpty()) {
      throw header.error("not a table of measurements: no column %s", String.join(", ", missing));
    }
  }

  /**
   * Returns the rows in their order.
   *
   * @param appending whether a last line without a line break is left out even if it looks whole
   * @param notes hears of a torn line
   */
  static List<Measurement> read(Path file, boolean appending, Consumer<String> notes)
      throws IOException {
    // Asked before and after, since a sweep may be writing.
    boolean midLine = Table.endsInMidLine(file);
    try (Table table = Table.open(file)) {
      List<TableRow> titles = table.skipUntil(MeasurementsFile::isHeader);
      TableRow header = table.next();
      boolean headerAtMost = titles.size() + (header == null ? 0 : 1) <= 1 && table.peek() == null;
      TableRow only = titles.isEmpty() ? header : titles.get(0);
      if (headerAtMost && (only == null || startsHeader(only))) {
        return List.of();
      }
      if (header == null || !isHeader(header)) {
        throw new InputException(
            "%s has no header with the columns %s", file, String.join(", ", REQUIRED));
      }
      MeasurementsFile reader = new MeasurementsFile(header);
      List<Measurement> rows = new ArrayList<>();
      for (TableRow row = table.next(); row != null; row = table.next()) {
        boolean open = table.peek() == null && (midLine || Table.endsInMidLine(file));
        if (open && !spansLines(row) && (appending || !reader.looksWhole(row))) {
          notes.accept(cutOff(file, row));
        } else if (!row.cells().equals(header.cells())) {
          rows.add(reader.parse(row));
        }
      }
      return rows;
    }
  }

  private static boolean isHeader(TableRow row) {
    return names(row).stream().filter(REQUIRED::contains).count() > 2;
  }

  private static boolean startsHeader(TableRow row) {
    return Measurement.CSV_HEADER.startsWith(String.join(",", row.cells()));
  }

  private static boolean spansLines(TableRow row) {
    return row.cells().stream().anyMatch(cell -> cell.contains("\n"));
  }

  private static List<String> names(TableRow row) {
    return row.cells().stream()
        .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("[\\s\\h-]+", "_"))
        .toList();
  }

  /** An editor may drop the last line break; a cut leaves the last cell shorter than its like. */
  private boolean looksWhole(TableRow row) {
    int last = header.width() - 1;
    if (row.cells().size() <= last) {
      return false;
    }
    // A table without a status comes from another program or an editor, and no sweep was cut off.
    if (column("status") < 0 || !Measurement.COLUMNS.contains(names(header).get(last))) {
      return true;
    }
    if (names(header).get(last).equals("round")) {
      return Measurement.ROUND_WORDS.containsValue(row.text(last).toLowerCase(Locale.ROOT));
    }
    String state = text(row, "status");
    return Arrays.stream(Status.values())
        .filter(status -> status.label().equalsIgnoreCase(state))
        .map(lastOfStatus::get)
        .anyMatch(
            like ->
                like == null
                    ? row.text(last).isEmpty() && !state.equalsIgnoreCase("ok")
                    : row.text(last).length() >= like.text(last).length());
  }

  private Measurement parse(TableRow row) {
    if (row.width() > header.cells().size() || row.cells().size() <= lastRequired()) {
      throw row.error(
          "%s, but the header has %d%s",
          Text.count(row.cells().size(), "cell"),
          header.cells().size(),
          spansLines(row) ? "; a quotation mark further up is not closed" : "");
    }
    Case of =
        new Case(
            variants.computeIfAbsent(name(row, "variant"), VariantName::parse),
            word(row, "precision", Precision.class),
            size(row, column("signal_length")),
            size(row, column("filter_length")),
            size(row, column("filter_count")),
            isAbsent(text(row, Csv.CHANNEL_COLUMN)) ? 1 : size(row, column(Csv.CHANNEL_COLUMN)));
    MethodName method = methods.computeIfAbsent(name(row, "method"), MethodName::parse);
    Point point = new Point(of, method, count(row, "conv_length"));
    Status status = column("status") < 0 ? Status.OK : word(row, "status", Status.class);
    lastOfStatus.put(status, row);
    String device = name(row, "device");
    double deviceMs = number(row, "device_ms");
    if (status == Status.OK && !isTime(deviceMs)) {
      return Measurement.failed(point, device, NO_TIME, round(row));
    }
    return new Measurement(
        point,
        status,
        Csv.unguard(text(row, "reason")),
        deviceMs,
        Math.abs(number(row, "device_ms_error")),
        number(row, "host_ms"),
        count(row, "runs"),
        number(row, "rel_error"),
        device,
        isAbsent(text(row, "stop")) ? null : word(row, "stop", Stop.class),
        number(row, "limit_share"),
        round(row));
  }

  private String name(TableRow row, String column) {
    String name = Measurement.oneLine(Csv.unguard(text(row, column)));
    if (name.isEmpty()) {
      throw row.error("the %s is empty", column);
    }
    return name;
  }

  private int count(TableRow row, String name) {
    return isAbsent(text(row, name)) ? 0 : row.count(column(name));
  }

  private int round(TableRow row) {
    return Measurement.ROUND_WORDS.entrySet().stream()
        .filter(word -> word.getValue().equalsIgnoreCase(text(row, "round")))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseGet(() -> count(row, "round"));
  }

  static String cutOff(Path file, TableRow row) {
    return file + ", line " + row.line() + ": left out, since the line is cut off";
  }

  static boolean isTime(double ms) {
    return ms > 0 && Double.isFinite(ms);
  }

  /** Reads a length or a number of filters. */
  static int size(TableRow row, int column) {
    int size = row.count(column);
    if (size == 0) {
      throw row.error("column %d is 0, and must be at least 1", column + 1);
    }
    return size;
  }

  private int lastRequired() {
    int last = 0;
    for (String name : REQUIRED) {
      last = Math.max(last, column(name));
    }
    return last;
  }

  private int column(String name) {
    return columns.getOrDefault(name, -1);
  }

  private String text(TableRow row, String name) {
    return row.text(column(name));
  }

  private double number(TableRow row, String name) {
    return numberOrNan(row, column(name));
  }

  static double numberOrNan(TableRow row, int column) {
    return isAbsent(row.text(column)) ? Double.NaN : row.number(column);
  }

  /** R and spreadsheets have their own words for an empty cell. */
  private static boolean isAbsent(String cell) {
    return cell.isEmpty()
        || cell.equals("NA")
        || cell.equalsIgnoreCase("N/A")
        || cell.equals("#N/A");
  }

  private <E extends Enum<E> & Named> E word(TableRow row, String name, Class<E> type) {
    String text = text(row, name);
    try {
      return type.cast(words.computeIfAbsent(name + text, key -> Named.parse(type, text)));
    } catch (InputException e) {
      throw row.error("%s", String.valueOf(e.getMessage()));
    }
  }
}
