package org.overlapsave.cli;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overlapsave.model.InputException;

/**
 * The value of {@code --shift}: numbers and ranges such as {@code -5e3..5e3:500}, with commas
 * between.
 */
record FrequencyList(List<Double> values) {
  private static final int MOST = 1 << 20;
  private static final String NUMBER = "([-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d{1,2})?)";
  private static final Pattern ITEM =
      Pattern.compile(NUMBER + "(?:\\.\\." + NUMBER + ":" + NUMBER + ")?");

  /** Steps are added in decimal, so that 0..0.3:0.1 ends with 0.3. */
  static FrequencyList parse(String text) {
    List<Double> values = new ArrayList<>();
    for (String item : text.split(",", -1)) {
      Matcher parts = ITEM.matcher(item.strip());
      if (!parts.matches()) {
        throw new InputException(
            "'%s' is neither a number nor a range such as -500..500:100", item);
      }
      BigDecimal from = new BigDecimal(parts.group(1));
      BigDecimal span =
          parts.group(2) == null ? BigDecimal.ZERO : new BigDecimal(parts.group(2)).subtract(from);
      BigDecimal step = parts.group(3) == null ? BigDecimal.ONE : new BigDecimal(parts.group(3));
      if (step.signum() == 0 || span.signum() == -step.signum()) {
        throw new InputException("the steps of '%s' do not lead to its end", item);
      }
      double steps = span.divideToIntegralValue(step).doubleValue();
      if (values.size() + steps >= MOST) {
        throw new InputException("'%s' makes more than %d shifts, which is the limit", item, MOST);
      }
      for (int i = 0; i <= steps; i++) {
        values.add(from.add(step.multiply(BigDecimal.valueOf(i))).doubleValue());
      }
    }
    return new FrequencyList(values);
  }

  double[] toArray() {
    return values.stream().mapToDouble(Double::doubleValue).toArray();
  }
}
