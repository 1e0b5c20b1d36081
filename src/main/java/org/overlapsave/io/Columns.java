package org.overlapsave.io;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Named;
import org.overlapsave.table.TableRow;

/**
 * What the columns of a text file mean.
 *
 * @param roles one for each column, or {@link Meaning#EACH} or {@link Meaning#ROWS} alone
 */
public record Columns(List<Meaning> roles) {
  static final Columns REAL = new Columns(List.of(Meaning.RE));
  static final Columns COMPLEX = new Columns(List.of(Meaning.RE, Meaning.IM));
  static final Columns SWAPPED = new Columns(List.of(Meaning.IM, Meaning.RE));
  static final Columns LINES = new Columns(List.of(Meaning.ROWS));

  /** What one column holds, or all of them. */
  public enum Meaning implements Named {
    /** A real sample, a real part, or a sample such as 1+2i. Each starts a channel or filter. */
    RE,
    /** An imaginary part. The first goes with the first real part, and so on. */
    IM,
    SKIP,
    /** A channel or filter in each column. */
    EACH,
    /** A channel or filter on each line. */
    ROWS
  }

  /** Reads an option's value, such as {@code skip,re,im}. */
  public static Columns parse(String text) {
    Columns columns =
        new Columns(
            Arrays.stream(text.split(",", -1))
                .map(each -> Named.parse(Meaning.class, each))
                .toList());
    int reals = columns.places(Meaning.RE).length;
    int imaginaries = columns.places(Meaning.IM).length;
    if (columns.open()
        ? columns.roles.size() > 1
        : reals == 0 || (imaginaries > 0 && imaginaries != reals)) {
      throw new InputException(
          "'%s' does not say what to read; give each or rows alone, or at least one re, with an im for each or for none",
          text);
    }
    return columns;
  }

  /** {@return whether it fits any number of columns} */
  boolean open() {
    return roles.contains(Meaning.EACH) || byLine();
  }

  boolean byLine() {
    return roles.contains(Meaning.ROWS);
  }

  /** {@return the same with a role for each of so many columns, unless lines are the rows} */
  Columns forWidth(int width) {
    return roles.contains(Meaning.EACH)
        ? new Columns(Collections.nCopies(width, Meaning.RE))
        : this;
  }

  int[] places(Meaning role) {
    return IntStream.range(0, roles.size()).filter(column -> roles.get(column) == role).toArray();
  }

  /** {@return whether a row has a number in every column that is read} */
  boolean fits(TableRow row) {
    return IntStream.range(0, roles.size())
        .allMatch(column -> roles.get(column) == Meaning.SKIP || row.isNumeric(column));
  }
}
