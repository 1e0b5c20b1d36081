package org.overlapsave.io.parts;

import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * All that decides a search's hits: the release, the options, the content of the inputs, and the
 * number of parts. Parts belong together if theirs are equal.
 *
 * @param entries text without line breaks, under the names that a user knows; an option that has no
 *     value is left out
 */
record Identity(Map<String, String> entries) {
  static final String VERSION = "version";
  static final String PARTS = "parts";
  static final String PRECISION = "precision";

  private static final int SHOWN = 32;

  /** {@return how the other differs, as phrases for a message} */
  List<String> differences(Identity other, String here, String there) {
    TreeSet<String> names = new TreeSet<>(entries.keySet());
    names.addAll(other.entries.keySet());
    return names.stream()
        .filter(name -> !get(name).equals(other.get(name)))
        .map(name -> name + " " + other.shown(name) + " " + there + ", " + shown(name) + " " + here)
        .toList();
  }

  /** {@return an entry, which is empty if there is none} */
  String get(String name) {
    return entries.getOrDefault(name, "");
  }

  private String shown(String name) {
    String value = get(name);
    return value.isEmpty()
        ? "not given"
        : "'" + (value.length() > SHOWN ? value.substring(0, SHOWN) + "..." : value) + "'";
  }
}
