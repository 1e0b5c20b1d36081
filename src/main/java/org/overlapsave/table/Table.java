package org.overlapsave.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;

/**
 * Streams the rows of a text table whose cells are separated by commas, semicolons, tabs or runs of
 * blanks. Empty rows and {@code #} comments are left out.
 */
public final class Table implements Closeable {
  /** What the comma means in a file whose lines are like {@code 1,5}. */
  public enum Comma {
    /** One number. */
    DECIMAL,
    /** Two columns. */
    SEPARATOR
  }

  private static final int SAMPLE_CHARACTERS = 1 << 14;
  private static final int MOST_HEADING_ROWS = 1000;
  private static final Pattern EITHER = Pattern.compile("[+-]?\\d+,\\d+([eE][+-]?\\d+)?");
  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+([eE][+-]?\\d+)?");
  private static final Pattern TWO_NAMES = Pattern.compile("[^\\s,]+,[^\\s,]+");

  /** A spreadsheet's error at the start of a line looks like a comment, but stands for a value. */
  private static final Pattern ERROR_CELL =
      Pattern.compile(
          "(?m)^(N/A|NV|(?:DIV/0|VALUE|NUM|REF|NULL)!|NAME\\?)(?=[,;\\t]| +[-+.\\d#]|$)");

  private final Path file;
  private final Dialect dialect;
  private final boolean ambiguous;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private @Nullable Row ahead;

  private Table(Path file, List<Separator> candidates, boolean ambiguous) throws IOException {
    this.file = file;
    this.ambiguous = ambiguous;
    try (BufferedReader text = text(file)) {
      dialect = Dialect.of(sample(text), candidates);
    }
    parser = dialect.separator().parse(text(file));
    records = parser.iterator();
  }

  /** Opens a table, and lets its content say what a comma means; see {@link #ambiguous}. */
  public static Table open(Path file) throws IOException {
    return open(file, null);
  }

  /**
   * Opens a table.
   *
   * @param comma what a comma means, or null to let the content say
   * @throws InputException if there is no such file
   */
  public static Table open(Path file, @Nullable Comma comma) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new InputException(Files.exists(file) ? "%s is not a file" : "%s does not exist", file);
    }
    if (!Files.isReadable(file)) {
      throw new InputException("%s cannot be read: permission denied", file);
    }
    List<Separator> candidates = new ArrayList<>(List.of(Separator.values()));
    boolean either = comma == null && startsEitherWay(file);
    Comma meaning = either ? settle(file) : comma;
    if (meaning != null) {
      candidates.removeIf(each -> (each == Separator.COMMA) == (meaning == Comma.DECIMAL));
    }
    return new Table(file, candidates, either && meaning == null);
  }

  /** {@return whether every line could be one number with a decimal comma, or two columns} */
  public boolean ambiguous() {
    return ambiguous;
  }

  /** {@return the next row, or null at the end} */
  public @Nullable Row next() {
    Row row = peek();
    ahead = null;
    return row;
  }

  /** {@return the row that {@link #next} will return} */
  public @Nullable Row peek() {
    while (ahead == null && records.hasNext()) {
      CSVRecord record = records.next();
      refuseErrorCell(record.getComment());
      List<String> cells = dialect.separator().cells(record);
      if (!cells.isEmpty()) {
        ahead = new Row(file, dialect, parser.getCurrentLineNumber(), cells);
      }
    }
    if (ahead == null) {
      refuseErrorCell(parser.getTrailerComment());
    }
    return ahead;
  }

  private void refuseErrorCell(@Nullable String comments) {
    if (comments == null) {
      return;
    }
    Matcher error = ERROR_CELL.matcher(comments);
    if (error.find()) {
      throw new InputException(
          "%s, near line %d: '#%s' is a spreadsheet's error, where a value should be",
          file, parser.getCurrentLineNumber(), error.group(1));
    }
  }

  /**
   * Passes the titles and the header: the rows before the first that meets a condition, which is
   * then the next row. If none of the first thousand meets it, the rest stay unread.
   *
   * @return the rows passed
   */
  public List<Row> skipUntil(Predicate<Row> wanted) {
    List<Row> passed = new ArrayList<>();
    for (Row row = peek(); row != null && !wanted.test(row); row = peek()) {
      if (passed.size() == MOST_HEADING_ROWS) {
        break;
      }
      passed.add(row);
      ahead = null;
    }
    return passed;
  }

  /** {@return whether a file's last line has no line feed, as when its writer was cut off} */
  public static boolean endsInMidLine(Path file) throws IOException {
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "r")) {
      bytes.seek(Math.max(0, bytes.length() - 1));
      int last = bytes.read();
      // A line break in little-endian UTF-16 ends in a zero byte.
      return last > 0 && last != '\n';
    }
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private static BufferedReader text(Path file) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    String charset = bytes.hasBOM() ? bytes.getBOMCharsetName() : UTF_8.name();
    return new BufferedReader(new ShortLines(file, new InputStreamReader(bytes, charset)));
  }

  /** Returns the first whole lines after any opening comments. */
  private static String sample(BufferedReader text) throws IOException {
    for (text.mark(1); text.read() == '#'; text.mark(1)) {
      text.readLine();
    }
    text.reset();
    char[] buffer = new char[SAMPLE_CHARACTERS];
    String sample = new String(buffer, 0, IOUtils.read(text, buffer));
    int end = Math.max(sample.lastIndexOf('\n'), sample.lastIndexOf('\r'));
    return sample.length() < buffer.length || end < 0 ? sample : sample.substring(0, end);
  }

  /** Whether the first lines with numbers are like {@code 1,5}, or like that and {@code 2}. */
  private static boolean startsEitherWay(Path file) throws IOException {
    try (BufferedReader text = text(file)) {
      List<String> lines = sample(text).lines().map(String::strip).filter(Table::isData).toList();
      return lines.stream().anyMatch(EITHER.asMatchPredicate())
          && lines.stream().allMatch(EITHER.asMatchPredicate().or(WHOLE.asMatchPredicate()));
    }
  }

  /** Reads on until a line allows only one meaning. Returns null if none does. */
  private static @Nullable Comma settle(Path file) throws IOException {
    boolean whole = false;
    boolean twoNames = false;
    try (BufferedReader text = text(file)) {
      for (String read = text.readLine(); read != null; read = text.readLine()) {
        String line = read.strip();
        if (!isData(line)) {
          twoNames |= !line.startsWith("#") && TWO_NAMES.matcher(line).matches();
        } else if (twoNames) {
          return Comma.SEPARATOR;
        } else if (whole) {
          return Comma.DECIMAL;
        } else if (WHOLE.matcher(line).matches()) {
          whole = true;
        } else if (!EITHER.matcher(line).matches()) {
          return Comma.SEPARATOR;
        }
      }
    }
    // A last line of one number may be two columns that were cut off.
    return whole && !endsInMidLine(file) ? Comma.DECIMAL : null;
  }

  private static boolean isData(String line) {
    return line.chars().anyMatch(Character::isDigit)
        && line.chars().allMatch(c -> c == 'e' || c == 'E' || (c != '#' && !Character.isLetter(c)));
  }
}
