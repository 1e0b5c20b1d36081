package org.overlapsave.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Named;
import org.overlapsave.model.SampleType;

/** The kinds of sample file, each named as its extension. */
public enum Format implements Named {
  NPY,
  F32,
  F64,
  CF32,
  CF64,
  TXT,
  DAT,
  CSV,
  TSV;

  /** Picks the format by extension, in any letter case. */
  public static Format of(Path file) {
    return find(file)
        .orElseThrow(
            () ->
                new InputException(
                    "%s: the extension must say what the format is: one of %s",
                    file,
                    Arrays.stream(values())
                        .map(format -> "." + format.label())
                        .collect(Collectors.joining(" "))));
  }

  /** As {@link #of}, but any other name means text, as it does to the original's programs. */
  public static Format orText(Path file) {
    return find(file).orElse(DAT);
  }

  private static Optional<Format> find(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(each -> name.endsWith("." + each.label())).findFirst();
  }

  public boolean text() {
    return this != NPY && raw().isEmpty();
  }

  /** {@return the type of the samples, if the file holds them and nothing else} */
  Optional<SampleType> raw() {
    return switch (this) {
      case F32, F64, CF32, CF64 -> Optional.of(SampleType.valueOf(name()));
      default -> Optional.empty();
    };
  }

  /** {@return what is written between the columns of text} */
  char separator() {
    return switch (this) {
      case CSV -> ',';
      case TSV -> '\t';
      default -> ' ';
    };
  }
}
