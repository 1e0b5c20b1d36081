package org.overlapsave.cli;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.overlapsave.io.Columns;
import org.overlapsave.model.Named;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's options as text that does not depend on their order or on how they were spelled. */
final class OptionValues {
  private OptionValues() {}

  /** {@return the value of each option that has one, defaults included, but for those named} */
  static Map<String, String> of(CommandSpec command, Set<String> except) {
    Map<String, String> values = new TreeMap<>();
    for (OptionSpec option : command.options()) {
      Object value = option.getValue();
      if (value != null && !value.equals(false) && !except.contains(option.longestName())) {
        values.put(option.longestName(), text(value));
      }
    }
    return values;
  }

  private static String text(Object value) {
    if (value instanceof FrequencyList list) {
      return text(list.values());
    } else if (value instanceof Columns columns) {
      return text(columns.roles());
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(OptionValues::text).collect(Collectors.joining(","));
    } else if (value.getClass().isArray()) {
      return text(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    }
    return value instanceof Named named ? named.label() : value.toString();
  }
}
