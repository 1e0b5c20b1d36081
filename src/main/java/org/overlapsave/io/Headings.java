package org.overlapsave.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.table.Comment;
import org.overlapsave.table.TableRow;

/** What stands above the numbers of a text file: titles, comments and the names of columns. */
final class Headings {
  private static final Pattern WORD = Pattern.compile("\\p{L}\\p{L}");
  private static final Pattern NUMERIC = Pattern.compile("[-+(\\[.]*\\p{Nd}");
  private static final Pattern FRACTION = Pattern.compile("(?<![\\w.,])\\d+[.,]\\d");
  private static final Pattern MISSING = Pattern.compile("(?i)|n/?a|null|none|-|\\?|#.*");
  private static final Pattern REMARK = Pattern.compile("(?s)\\s*(?:[;%!*]|//)+(.*)");
  private static final Pattern UNIT =
      Pattern.compile("(?<=\\S)\\s*(\\([^()]{0,20}\\)|\\[[^]]{0,20}])");
  private static final Pattern REAL =
      Pattern.compile("(?i)(?<!\\p{L})(re|real|i|in.?phase)(?!\\p{L})");
  private static final Pattern IMAGINARY =
      Pattern.compile("(?i)(?<!\\p{L})(im|imag|imaginary|q|quadrature)(?!\\p{L})");
  private static final Pattern NUMBERS_BELOW = Pattern.compile("\\n\\s*[-+.]*\\d");

  /** Octave saves a range as its start, end and step, and a diagonal matrix as its diagonal. */
  private static final Pattern PACKED = Pattern.compile("type: .*(range|diagonal).*");

  private final List<TableRow> rows;
  private final List<Comment> comments = new ArrayList<>();
  private final char delimiter;

  /** Takes the rows above the first with numbers, which may be absent. */
  Headings(List<TableRow> rows, @Nullable TableRow first, char delimiter) {
    this.rows = rows;
    this.delimiter = delimiter;
    rows.forEach(row -> comments.addAll(row.comments()));
    if (first != null) {
      comments.addAll(first.comments());
    }
  }

  List<Comment> comments() {
    return comments;
  }

  /** Refuses a row that is more likely a damaged sample than a title or a header. */
  void requireNoSamples(String name, int widthOfSamples) {
    for (int i = 0; i < rows.size(); i++) {
      TableRow row = rows.get(i);
      requireClosedQuotes(row);
      boolean last = i == rows.size() - 1;
      // Between a header and the samples, "about 1.5" is one of the samples.
      boolean worded =
          last
              && i > 0
              && rows.get(i - 1).width() == widthOfSamples
              && text(rows.get(i - 1)).matches("\\S+")
              && FRACTION.matcher(text(row)).find();
      if (!REMARK.matcher(text(row)).matches()
          && !isPandasHeader(row)
          && (worded || damaged(row, last ? widthOfSamples : 0))) {
        refuse(row);
      }
    }
    for (Comment comment : comments) {
      if (PACKED.matcher(comment.text()).matches()) {
        throw new InputException(
            "%s, line %d: Octave did not save this variable's values; save it with -ascii",
            name, comment.line());
      }
    }
  }

  /** Refuses a cell that has swallowed lines of numbers. */
  static void requireClosedQuotes(TableRow row) {
    for (String cell : row.cells()) {
      if (cell.indexOf('\n') >= 0 && NUMBERS_BELOW.matcher(cell).find()) {
        throw row.error(
            "a quote that is opened above reaches over lines of numbers to here; close or remove it");
      }
    }
  }

  /** Names the first cell that is no number. */
  static void refuse(TableRow row) {
    IntStream.range(0, row.width()).filter(column -> !row.isNumeric(column)).forEach(row::number);
  }

  /** {@return the lines that could name two columns} Comments count only if asked for. */
  List<List<String>> namesOfTwo(boolean inComments) {
    List<List<String>> lines = new ArrayList<>();
    for (TableRow row : rows) {
      Matcher remark = REMARK.matcher(text(row));
      if (remark.matches()) {
        lines.add(inComments ? names(remark.group(1)) : List.of());
      } else {
        lines.add(
            delimiter == ' ' && row.width() != 2
                ? names(text(row))
                : row.cells().subList(0, row.width()));
      }
    }
    comments.stream()
        .filter(comment -> inComments)
        .forEach(comment -> lines.add(names(comment.text())));
    return lines.stream()
        .filter(line -> line.size() == 2)
        .filter(line -> line.get(0).isEmpty() || line.stream().noneMatch(Headings::isValue))
        .toList();
  }

  /** {@return the order of the two columns, if these are the names of a complex sample's parts} */
  static Optional<Columns> asParts(List<String> names) {
    for (int re = 0; re < 2; re++) {
      if (REAL.matcher(names.get(re)).find()
          && IMAGINARY.matcher(names.get(1 - re)).find()
          && !IMAGINARY.matcher(names.get(re)).find()) {
        return Optional.of(re == 0 ? Columns.COMPLEX : Columns.SWAPPED);
      }
    }
    return Optional.empty();
  }

  /** Splits free text at the first kind of separator that it has. Units belong to their names. */
  private static List<String> names(String line) {
    String bare = UNIT.matcher(line.strip()).replaceAll("");
    for (String separator : List.of("\\s*[,;\\t|]\\s*", "\\s{2,}", "\\s")) {
      List<String> names = List.of(bare.split(separator));
      if (names.size() > 1) {
        return names;
      }
    }
    return List.of(bare);
  }

  /** A line such as {@code filter 0} or {@code name: x} labels the file, not its columns. */
  private static boolean isValue(String name) {
    return NUMERIC.matcher(name).lookingAt() || name.endsWith(":");
  }

  private String text(TableRow row) {
    return String.join(String.valueOf(delimiter), row.cells());
  }

  private static boolean damaged(TableRow row, int widthOfNextSample) {
    boolean numeric = row.cells().stream().anyMatch(cell -> NUMERIC.matcher(cell).lookingAt());
    if (numeric && row.cells().stream().noneMatch(WORD.asPredicate())) {
      return true;
    }
    List<String> cells = row.cells().subList(0, row.width());
    return row.width() == widthOfNextSample
        ? IntStream.range(0, row.width()).anyMatch(row::isNumeric)
            || cells.stream().allMatch(MISSING.asMatchPredicate())
        : widthOfNextSample > 0 && row.isNumeric(0) && !row.text(0).matches("\\d+");
  }

  /** A table that pandas saves with its index has a header such as {@code ,0,1}. */
  private static boolean isPandasHeader(TableRow row) {
    return row.text(0).isEmpty() && row.text(1).equals("0");
  }
}
