package org.overlapsave.table;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decimal numbers as text. */
final class Numbers {
  /** Fortran marks the exponent of a double with D. */
  private static final String EXPONENT_MARKS = "eEdD";

  private static final Pattern NAN = Pattern.compile("(?i)[+-]?nan");
  private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?(inf|infinity|∞)");
  private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

  private static final Pattern GROUPED_COUNT =
      Pattern.compile("(?!\\d+[.,]000$)[1-9]\\d{0,2}([.,'’\\h])\\d{3}(\\1\\d{3}){0,2}");

  private Numbers() {}

  /** Reads a whole number with thousands separators; null for other text, and for {@code 1.000}. */
  static @Nullable Double parseGroupedCount(String cell) {
    return GROUPED_COUNT.matcher(cell).matches()
        ? Double.valueOf(cell.replaceAll("\\D", ""))
        : null;
  }

  /** Reads a number with a decimal point or comma, a NaN or an infinity; null for other text. */
  static @Nullable Double parse(String cell) {
    String text = cell.replace('−', '-');
    if (isDecimal(text)) {
      return NumberInput.parseDouble(
          text.replace(',', '.').replace('D', 'e').replace('d', 'e'), true);
    }
    if (text.length() > "+infinity".length()) {
      return null;
    }
    if (INFINITY.matcher(text).matches()) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return NAN.matcher(text).matches() ? Double.valueOf(Double.NaN) : null;
  }

  /** Reads {@code 1+2i}, {@code (1 + 2j)}, {@code 2i} or {@code (1,2)}; null for other text. */
  static double @Nullable [] parseComplex(String cell) {
    boolean bracketed = cell.startsWith("(") && cell.endsWith(")");
    String text = (bracketed ? cell.substring(1, cell.length() - 1) : cell).replace('−', '-');
    int end = text.length() - 1;
    if (end < 0 || "ijIJ".indexOf(text.charAt(end)) < 0) {
      int comma = bracketed ? text.indexOf(',') : -1;
      return comma < 0 ? null : parts(text.substring(0, comma), text.substring(comma + 1));
    }
    for (int sign = end - 1; sign > 0; sign--) {
      if ("+-".indexOf(text.charAt(sign)) >= 0
          && EXPONENT_MARKS.indexOf(text.charAt(sign - 1)) < 0) {
        // NumPy's savetxt once wrote 1+-2j.
        int start = text.charAt(sign - 1) == '+' ? sign - 1 : sign;
        return parts(
            text.substring(0, start), text.charAt(sign) + text.substring(sign + 1, end).strip());
      }
    }
    return parts("0", text.substring(0, end));
  }

  static boolean isNumeric(String cell) {
    return parse(cell) != null || parseComplex(cell) != null;
  }

  private static double @Nullable [] parts(String real, String imaginary) {
    Double re = parse(real.strip());
    Double im = parse(imaginary.strip());
    return re == null || im == null ? null : new double[] {re, im};
  }

  /** Whether the point or comma in a number might mark thousands, as in {@code 1,234}. */
  static boolean mayBeGrouped(String number) {
    return GROUPED.matcher(number).matches();
  }

  // The parser alone would take "1f" and "0x1p3", and a pattern is slow for every sample.
  private static boolean isDecimal(String text) {
    int start = afterSign(text, 0);
    int end = afterDigits(text, start);
    int digits = end - start;
    if (text.startsWith(".", end) || text.startsWith(",", end)) {
      int mark = end;
      end = afterDigits(text, mark + 1);
      digits += end - mark - 1;
      if (text.charAt(mark) == ',' && (mark == start || end == mark + 1)) {
        return false;
      }
    }
    if (end < text.length() && EXPONENT_MARKS.indexOf(text.charAt(end)) >= 0) {
      int exponent = afterSign(text, end + 1);
      end = afterDigits(text, exponent);
      if (end == exponent) {
        return false;
      }
    }
    return digits > 0 && end == text.length();
  }

  private static int afterSign(String text, int at) {
    return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }
}
