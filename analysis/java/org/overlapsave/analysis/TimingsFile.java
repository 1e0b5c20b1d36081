package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;
import org.overlapsave.table.Table;
import org.overlapsave.table.TableRow;

/** Reads the original's nine-column timing files. */
public final class TimingsFile {
  private static final int METHOD_COLUMN = 8;
  private static final Pattern DERIVATIVE = Pattern.compile("[_-]pp(?![a-z])");

  /** A row, which names no device. Only the original's own tables show the last two parts. */
  record OriginalRow(
      Point point, double ms, int runs, String registerLimit, String filtersPerBlock) {
    /** Beside a run's methods, the original's programs have names of their own. */
    Measurement on(String device, boolean besideARun) {
      MethodName own =
          point.method().equals(MethodName.SHARED)
              ? MethodName.ORIGINAL_SHARED
              : MethodName.ORIGINAL_CUFFT;
      Point named = besideARun ? new Point(point.of(), own, point.convLength()) : point;
      double none = Double.NaN;
      return MeasurementsFile.isTime(ms)
          ? new Measurement(
              named,
              Status.OK,
              "",
              ms,
              none,
              none,
              runs,
              none,
              device,
              null,
              none,
              Measurement.GRID)
          : Measurement.failed(named, device, MeasurementsFile.NO_TIME, Measurement.GRID);
    }
  }

  private TimingsFile() {}

  /** Returns the original's name for a method. */
  public static String word(Method method) {
    return method == Method.SHARED ? "one" : "cuFFT";
  }

  /** Whether one of a file's first rows is a timing: the original's samples are .dat files too. */
  static boolean holdsTimings(Path file) throws IOException {
    try (Table table = Table.open(file)) {
      table.skipUntil(row -> method(row) != null);
      TableRow row = table.peek();
      return row != null && method(row) != null;
    }
  }

  /**
   * Returns the rows in their order.
   *
   * @param given the variant, where the file's name does not say
   * @param notes hears of a torn line
   */
  static List<OriginalRow> read(Path file, @Nullable Variant given, Consumer<String> notes)
      throws IOException {
    List<OriginalRow> timings = new ArrayList<>();
    try (Table table = Table.open(file)) {
      Variant variant = variant(file, given);
      table.skipUntil(row -> method(row) != null || (row.isNumber(0) && row.isNumber(1)));
      for (TableRow row = table.next(); row != null; row = table.next()) {
        Method method = method(row);
        if (method != null) {
          timings.add(parse(row, variant, method));
        } else if (table.peek() == null && Table.endsInMidLine(file)) {
          notes.accept(MeasurementsFile.cutOff(file, row));
        } else {
          throw row.error(
              "a timing has 9 columns, the last of them 'one' or 'cuFFT'; this row has %d",
              row.width());
        }
      }
    }
    return timings;
  }

  private static OriginalRow parse(TableRow row, Variant variant, Method method) {
    Case of =
        new Case(
            variant,
            Precision.SINGLE,
            MeasurementsFile.size(row, 0),
            MeasurementsFile.size(row, 1),
            MeasurementsFile.size(row, 2));
    return new OriginalRow(
        new Point(of, method, MeasurementsFile.size(row, 6)),
        MeasurementsFile.numberOrNan(row, 3),
        row.isNumber(4) ? row.count(4) : 0,
        row.isNumber(5) ? Csv.number(row.number(5)) : "NA",
        row.isNumber(7) ? Csv.number(row.number(7)) : "NA");
  }

  private static @Nullable Method method(TableRow row) {
    for (Method method : Method.values()) {
      if (word(method).equalsIgnoreCase(row.text(METHOD_COLUMN))) {
        return method;
      }
    }
    return null;
  }

  private static Variant variant(Path file, @Nullable Variant given) {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    boolean real = name.contains("r2r");
    // The original's scripts leave the type out of this one name.
    boolean complex = name.contains("c2c") || (!real && name.contains("cufft_callbacks_pp"));
    boolean derivative = DERIVATIVE.matcher(name).find();
    // Its programs write to CONV_*.dat with or without the derivative.
    if (given != null && (real == complex || name.startsWith("conv_"))) {
      derivative |= given.post().reach() > 0;
    }
    if (real == complex) {
      if (given == null) {
        throw new InputException(
            "the name of %s does not say whether it is C2C or R2R; give --variant c2c, r2r, c2c-pp"
                + " or r2r-pp",
            file);
      }
      complex = given.type(Precision.SINGLE).complex();
    }
    if (complex) {
      return derivative ? Variant.C2C_PP : Variant.C2C;
    }
    return derivative ? Variant.R2R_PP : Variant.R2R;
  }
}
