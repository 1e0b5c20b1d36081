package org.overlapsave.analysis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.overlapsave.model.Named;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Point;
import org.overlapsave.table.WholeFile;

/** The text of our CSV files, which is the same in every locale. */
public final class Csv {
  static final List<String> CASE_COLUMNS =
      List.of("variant", "precision", "signal_length", "filter_length", "filter_count");

  public static final String CHANNEL_COLUMN = "channel_count";

  public static final List<Object> POINT_COLUMNS = row(CASE_COLUMNS, "method", "conv_length");

  private static final CSVFormat FORMAT = CSVFormat.RFC4180;

  /** A spreadsheet runs a cell that starts with one of the first four; the last is our guard. */
  private static final String GUARDED = "=+-@'";

  private Csv() {}

  static List<Object> cells(Case of) {
    return List.of(
        of.variant(), of.precision(), of.signalLength(), of.filterLength(), of.filterCount());
  }

  public static List<Object> cells(Point point) {
    return row(cells(point.of()), point.method(), point.convLength());
  }

  /** Returns a row of the given cells after those of a case, point or header. */
  public static List<Object> row(List<?> first, Object... rest) {
    return Stream.<Object>concat(first.stream(), Stream.of(rest)).toList();
  }

  /** Returns a row and its line break. A NaN is an empty cell. */
  static String line(List<?> cells) {
    StringBuilder line = new StringBuilder();
    try {
      FORMAT.printRecord(line, cells.stream().map(Csv::text).toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line.toString();
  }

  static void write(Path file, List<?> header, Stream<? extends List<?>> rows) throws IOException {
    StringBuilder text = new StringBuilder(line(header));
    rows.forEach(row -> text.append(line(row)));
    WholeFile.write(file, text.toString());
  }

  /** Undoes what keeps a text cell from being a formula. */
  static String unguard(String cell) {
    return cell.startsWith("'") && needsGuard(cell.substring(1)) ? cell.substring(1) : cell;
  }

  /** Rounds to a number of significant digits. */
  static double round(double value, int digits) {
    return Double.isFinite(value)
        ? new BigDecimal(value).round(new MathContext(digits)).doubleValue()
        : Double.NaN;
  }

  /** Returns all the digits of a number, with an exponent only if it is tiny. */
  static String number(double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    BigDecimal decimal = BigDecimal.valueOf(value).stripTrailingZeros();
    return Math.abs(value) < 1 ? decimal.toString() : decimal.toPlainString();
  }

  static String text(Object cell) {
    if (cell instanceof Double value) {
      return number(value);
    }
    if (cell instanceof Number) {
      return cell.toString();
    }
    String text = cell instanceof Named named ? named.label() : cell.toString();
    return needsGuard(text) ? "'" + text : text;
  }

  private static boolean needsGuard(String text) {
    return !text.isEmpty() && GUARDED.indexOf(text.charAt(0)) >= 0;
  }
}
