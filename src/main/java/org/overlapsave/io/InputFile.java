package org.overlapsave.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.table.WholeFile;

/**
 * An input, and what the command line says about it.
 *
 * @param format null to go by the extension
 * @param columns the meaning of the columns of text, or null to go by the file
 * @param count the number of channels or filters, or null if nobody said
 * @param axis the axis of an array that counts the channels, or null if nobody said
 */
public record InputFile(
    Purpose purpose,
    Path path,
    @Nullable Format format,
    @Nullable Columns columns,
    @Nullable Integer count,
    @Nullable Integer axis) {

  /** Which of a job's two inputs a file is, and the words and options that go with it. */
  public enum Purpose {
    SIGNAL("channel", "sample", "--channels", "--signal-"),
    FILTERS("filter", "tap", "--filter-count", "--filter-");

    final String row;
    final String unit;
    final String countOption;
    final String formatOption;
    final String columnsOption;

    Purpose(String row, String unit, String countOption, String prefix) {
      this.row = row;
      this.unit = unit;
      this.countOption = countOption;
      this.formatOption = prefix + "format";
      this.columnsOption = prefix + "columns";
    }
  }

  /** {@return the file's name in messages} */
  public String name() {
    return path.equals(WholeFile.STANDARD) ? "standard input" : path.toString();
  }

  /** {@return the files that hold it} */
  public List<Path> files() {
    return kind().sigmf() ? Sigmf.files(path) : List.of(path);
  }

  /** {@return the same, where an unknown extension means text} */
  public InputFile orText() {
    boolean known = format != null || Format.find(path).isPresent();
    return known ? this : new InputFile(purpose, path, Format.DAT, columns, count, axis);
  }

  Format kind() {
    return Format.of(path, format, purpose.formatOption);
  }

  boolean isSignal() {
    return purpose == Purpose.SIGNAL;
  }

  /** Holds the rows that a file has of itself against the count, which may split a lone filter. */
  RowLayout apply(RowLayout layout) {
    if (count == null || count == layout.rows()) {
      return layout;
    }
    if (layout.rows() > 1 || isSignal()) {
      throw wrongCount(layout.rows());
    }
    if (layout.length() % count != 0) {
      throw new InputException(
          "%s has %d samples, which %d filters do not divide; check --filter-count",
          name(), layout.length(), count);
    }
    return new RowLayout(layout.encoding(), count, layout.length() / count, false);
  }

  InputException wrongCount(long found) {
    return new InputException(
        "%s has %s, not %d; check %s",
        name(), counted(found, purpose.row), Objects.requireNonNull(count), purpose.countOption);
  }

  static String counted(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }
}
