package org.overlapsave.table;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;

/** A row of a table that is not empty and not a comment. Columns count from 0. */
public final class TableRow {
  private static final int SHOWN_CHARACTERS = 40;

  private final String file;
  private final DecimalMarks marks;
  private final long line;
  private final List<String> cells;
  private final List<Comment> comments;

  TableRow(String file, DecimalMarks marks, long line, List<String> cells, List<Comment> comments) {
    this.file = file;
    this.marks = marks;
    this.line = line;
    this.cells = cells;
    this.comments = comments;
  }

  /** {@return the comments between the row before and this one} */
  public List<Comment> comments() {
    return comments;
  }

  /** {@return the row's line in its file, from 1} */
  public long line() {
    return line;
  }

  /** {@return the cells, without quotes and surrounding blanks} */
  public List<String> cells() {
    return cells;
  }

  /** {@return the number of cells up to the last that is not empty} */
  public int width() {
    int width = cells.size();
    while (width > 1 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  /** {@return a cell, which is empty if the row has no such column} */
  public String text(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  /** {@return whether a cell holds a number, a NaN or an infinity} */
  public boolean isNumber(int column) {
    return Numbers.parse(text(column)) != null;
  }

  /**
   * Reads a cell with a decimal point or comma. It may be a NaN or an infinity.
   *
   * @throws InputException if it is no number, or an ambiguous one
   */
  public double number(int column) {
    String text = text(column);
    Double number = Numbers.parse(text);
    if (number == null) {
      throw error("column %d has '%s' where a number should be", column + 1, shown(text));
    }
    marks.see(this, text);
    return number;
  }

  /** {@return whether a cell holds a real or a complex number} */
  public boolean isNumeric(int column) {
    return Numbers.isNumeric(text(column));
  }

  /** {@return the two parts of a cell such as {@code 1+2i}, or null if it is not like that} */
  public double @Nullable [] complex(int column) {
    return Numbers.parseComplex(text(column));
  }

  /**
   * Reads a cell that counts something, with or without thousands separators.
   *
   * @throws InputException if it is not a whole number from 0 to 2^31 - 1
   */
  public int count(int column) {
    Double grouped = Numbers.parseGroupedCount(text(column));
    double number = grouped == null ? number(column) : grouped;
    if (number < 0
        || number != (int) number
        || (grouped == null && Numbers.mayBeGrouped(text(column)))) {
      throw error(
          "column %d has '%s' where a count should be: plain digits, below 2^31",
          column + 1, shown(text(column)));
    }
    return (int) number;
  }

  /** {@return an exception whose message starts with the file and the line} */
  @SuppressWarnings("AnnotateFormatMethod")
  public InputException error(String format, Object... arguments) {
    return new InputException(
        "%s, line %d: %s", file, line, String.format(Locale.ROOT, format, arguments));
  }

  private static String shown(String text) {
    String start =
        text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    return start.replaceAll("\\p{Cntrl}", "?");
  }
}
