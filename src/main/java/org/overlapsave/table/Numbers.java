package org.overlapsave.table;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decimal numbers as text. */
final class Numbers {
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
      return NumberInput.parseDouble(text.replace(',', '.'), true);
    }
    if (INFINITY.matcher(text).matches()) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return NAN.matcher(text).matches() ? Double.valueOf(Double.NaN) : null;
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
    if (text.startsWith("e", end) || text.startsWith("E", end)) {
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
