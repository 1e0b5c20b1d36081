package org.overlapsave.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** An enum constant with the spelling that options and table cells use: {@code c2c-pp}. */
public interface Named {
  /** {@return the constant's name in Java} */
  String name();

  /** {@return the name in lower case, with hyphens} */
  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Finds a constant by its label or name, in any letter case.
   *
   * @throws InputException if there is none
   */
  static <E extends Enum<E> & Named> E parse(Class<E> type, String text) {
    E[] all = type.getEnumConstants();
    for (E constant : all) {
      if (constant.label().equalsIgnoreCase(text.strip().replace('_', '-'))) {
        return constant;
      }
    }
    throw new InputException(
        "'%s' is not a %s; use one of %s",
        text,
        type.getSimpleName().toLowerCase(Locale.ROOT),
        Arrays.stream(all).map(e -> e.label()).collect(Collectors.joining(", ")));
  }
}
