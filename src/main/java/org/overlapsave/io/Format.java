package org.overlapsave.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Named;
import org.overlapsave.model.SampleType;
import org.overlapsave.table.WholeFile;

/** The kinds of sample file, each named as its extension. */
public enum Format implements Named {
  NPY,
  NPZ,
  F32(SampleType.F32),
  F64(SampleType.F64),
  CF32(SampleType.CF32),
  CF64(SampleType.CF64),
  CFILE(SampleType.CF32),
  FC32(SampleType.CF32),
  CU8(SampleType.CU8),
  CS8(SampleType.CS8),
  CS16(SampleType.CS16),
  S16(SampleType.S16),
  WAV,
  SIGMF_META,
  SIGMF_DATA,
  TXT,
  DAT,
  CSV,
  TSV;

  private final @Nullable SampleType raw;

  Format() {
    this.raw = null;
  }

  Format(SampleType raw) {
    this.raw = raw;
  }

  /**
   * Picks the format that an option gives, or else the one of the extension, in any letter case.
   *
   * @param option the option's name, for the message if there is neither
   */
  public static Format of(Path file, @Nullable Format given, String option) {
    Optional<Format> format = given == null ? find(file) : Optional.of(given);
    if (format.isPresent()) {
      return format.get();
    }
    String cause =
        file.equals(WholeFile.STANDARD)
            ? "- has no extension to say what its format is"
            : file + ": its extension is not that of a format that can be used";
    if (file.toString().endsWith(".sigmf") || file.toString().endsWith(".sigmf-collection")) {
      throw new InputException(
          "%s: SigMF archives and collections are not supported; name one recording's .sigmf-meta,"
              + " after unpacking an archive with tar",
          file);
    }
    throw new InputException(
        "%s; give %s with one of %s",
        cause,
        option,
        Arrays.stream(values()).map(Format::label).collect(Collectors.joining(", ")));
  }

  /** As {@link #of}, but any other name means text, as it does to the original's programs. */
  public static Format orText(Path file) {
    return find(file).orElse(DAT);
  }

  static Optional<Format> find(Path file) {
    return Arrays.stream(values()).filter(each -> each.ends(file)).findFirst();
  }

  /** {@return whether a file has this extension} */
  boolean ends(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith("." + label());
  }

  public boolean text() {
    return this == TXT || this == DAT || this == CSV || this == TSV;
  }

  boolean sigmf() {
    return this == SIGMF_META || this == SIGMF_DATA;
  }

  /** {@return the type of the samples, if the file holds them and nothing else} */
  Optional<SampleType> raw() {
    return Optional.ofNullable(raw);
  }

  /** {@return what is written between the columns of text} */
  char separator() {
    return switch (this) {
      case CSV -> ',';
      case TSV -> '\t';
      default -> ' ';
    };
  }

  @Override
  public String toString() {
    return label();
  }
}
