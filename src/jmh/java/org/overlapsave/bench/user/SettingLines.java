package org.overlapsave.bench.user;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overlapsave.model.InputException;

/** The comment lines of a kernel file that are settings, such as {@code // local: 128}. */
final class SettingLines {
  private static final Pattern LINE = Pattern.compile("\\s*//\\s*([\\w -]{1,80}?)\\s*:(.*)");

  private final String file;
  private final List<String> lines;

  SettingLines(String file, String source) {
    this.file = file;
    this.lines = source.lines().toList();
  }

  /**
   * Reads the setting with a key, in any letter case.
   *
   * @throws InputException with the file and the line, if it is given twice or cannot be read
   */
  <T> Optional<T> get(String key, Function<String, T> reader) {
    Optional<T> value = Optional.empty();
    for (int i = 0; i < lines.size(); i++) {
      Matcher line = LINE.matcher(lines.get(i));
      if (line.matches() && line.group(1).equalsIgnoreCase(key)) {
        try {
          if (value.isPresent()) {
            throw new InputException("it is given a second time");
          }
          value = Optional.of(reader.apply(line.group(2).strip()));
        } catch (InputException e) {
          throw new InputException(
              "%s, line %d, '%s': %s", file, i + 1, key, String.valueOf(e.getMessage()));
        }
      }
    }
    return value;
  }

  /** Reads a setting of up to {@code most} formulas. */
  List<Formula.Term> formulas(String key, int most, String otherwise) {
    Function<String, List<Formula.Term>> reader =
        text -> {
          List<Formula.Term> terms = Formula.parse(text, UserKernel.SIZES);
          if (terms.size() > most) {
            throw new InputException("it has %d values, and takes at most %d", terms.size(), most);
          }
          return terms;
        };
    return get(key, reader).orElseGet(() -> reader.apply(otherwise));
  }
}
