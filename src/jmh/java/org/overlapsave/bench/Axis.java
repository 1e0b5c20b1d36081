package org.overlapsave.bench;

import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overlapsave.model.InputException;

/** The values along one numeric axis of a grid, each once. */
public record Axis(List<Integer> values) {
  private static final String NUMBER = "(\\d{1,18}|2\\^\\d{1,2})";
  private static final Pattern ITEM =
      Pattern.compile(NUMBER + "(?:\\.\\." + NUMBER + "(?::" + NUMBER + ")?)?");

  /** Reads a comma-separated list of numbers ({@code 257}, {@code 2^21}) and ranges. */
  public static Axis parse(String text) {
    Set<Integer> values = new LinkedHashSet<>();
    for (String item : text.split(",", -1)) {
      Matcher parts = ITEM.matcher(item.strip());
      if (!parts.matches()) {
        throw new InputException(
            "'%s' is not a number such as 257 or 2^21, or a range such as 64..4096:32", item);
      }
      int first = number(parts.group(1));
      int last = parts.group(2) == null ? first : number(parts.group(2));
      int step = parts.group(3) == null ? 1 : number(parts.group(3));
      if (last < first) {
        throw new InputException("the range %s runs backwards", item);
      }
      if (values.size() + (long) (last - first) / step >= Grid.MOST_POINTS) {
        throw new InputException("%s has more than %d values", item, Grid.MOST_POINTS);
      }
      for (long value = first; value <= last; value += step) {
        values.add((int) value);
      }
    }
    return new Axis(List.copyOf(values));
  }

  private static int number(String text) {
    BigInteger value =
        text.startsWith("2^")
            ? BigInteger.TWO.pow(Integer.parseInt(text.substring(2)))
            : new BigInteger(text);
    if (value.signum() == 0 || value.bitLength() >= Integer.SIZE) {
      throw new InputException("%s is not from 1 to %d", text, Integer.MAX_VALUE);
    }
    return value.intValue();
  }
}
