package org.overlapsave.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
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
  private static final Pattern TWO_NAMES = Pattern.compile("(#\\s*)?[^\\s,]+,[^\\s,]+");

  private static final Pattern TRAILING_COMMENT = Pattern.compile("(?<=\\d)\\s+#.*");

  private final String name;
  private final TextBytes bytes;
  private final boolean ambiguous;
  private final Separator separator;
  private final DecimalMarks marks;
  private final Uncommented text;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private @Nullable Closeable owned;
  private @Nullable TableRow ahead;

  /** The bytes of a table, over which there are several passes. */
  public interface TextBytes {
    /** Starts a pass, which ends the one before. */
    InputStream fromStart() throws IOException;

    /** {@return whether they are still coming} Nothing is then read before it is needed. */
    boolean live();

    boolean endInMidLine() throws IOException;

    /** {@return the bytes of a channel, which stays open} */
    static TextBytes of(FileChannel channel) {
      return new ChannelBytes(channel);
    }
  }

  /**
   * Opens a table.
   *
   * @param comma what a comma means, or null to let the content say
   */
  public Table(String name, TextBytes bytes, @Nullable Comma comma) throws IOException {
    this.name = name;
    this.bytes = bytes;
    String sample = bytes.live() ? upToNumbers() : sample();
    boolean either = comma == null && startsEitherWay(sample);
    Comma meaning =
        either
            ? settle(bytes.live() ? new BufferedReader(new StringReader(sample)) : fromStart())
            : comma;
    List<Separator> candidates = new ArrayList<>(List.of(Separator.values()));
    if (meaning != null) {
      candidates.removeIf(each -> (each == Separator.COMMA) == (meaning == Comma.DECIMAL));
    }
    ambiguous = either && meaning == null;
    separator = Separator.of(name, sample, candidates);
    marks = new DecimalMarks(comma == Comma.DECIMAL);
    text = new Uncommented(name, fromStart(), separator.delimiter, bytes.live());
    parser = separator.parse(text);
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
    FileChannel channel = FileChannel.open(file);
    try {
      Table table = new Table(file.toString(), TextBytes.of(channel), comma);
      table.owned = channel;
      return table;
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** {@return what stands between cells: a blank stands for any run of blanks and tabs} */
  public char delimiter() {
    return separator.delimiter;
  }

  /** {@return the number of lines read so far, which at the end is that of the file} */
  public long lines() {
    return text.lineNumber();
  }

  /** Refuses a number such as {@code 1,234} if none that was read has shown a decimal comma. */
  public void requireClearDecimals() {
    marks.requireSettled();
  }

  /** {@return whether every line could be one number with a decimal comma, or two columns} */
  public boolean ambiguous() {
    return ambiguous;
  }

  /** {@return the next row, or null at the end} */
  public @Nullable TableRow next() {
    TableRow row = peek();
    ahead = null;
    return row;
  }

  /** {@return the row that {@link #next} will return} */
  public @Nullable TableRow peek() {
    while (ahead == null && records.hasNext()) {
      List<String> cells = separator.cells(records.next());
      if (!cells.isEmpty()) {
        long line = parser.getCurrentLineNumber();
        ahead = new TableRow(name, marks, line, cells, text.commentsAbove(line));
      }
    }
    return ahead;
  }

  /**
   * Passes the titles and the header: the rows before the first that meets a condition, which is
   * then the next row. If none of the first thousand meets it, the rest stay unread.
   *
   * @return the rows passed
   */
  public List<TableRow> skipUntil(Predicate<TableRow> wanted) {
    List<TableRow> passed = new ArrayList<>();
    for (TableRow row = peek(); row != null && !wanted.test(row); row = peek()) {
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
    try (FileChannel bytes = FileChannel.open(file)) {
      return TextBytes.of(bytes).endInMidLine();
    }
  }

  @Override
  public void close() throws IOException {
    if (owned != null) {
      owned.close();
    }
  }

  /** Starts a pass over the text, which ends the pass before. */
  private BufferedReader fromStart() throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(bytes.fromStart())
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    String charset = in.hasBOM() ? in.getBOMCharsetName() : UTF_8.name();
    return new BufferedReader(new ShortLines(name, new InputStreamReader(in, charset)));
  }

  /** Returns the first lines after any opening comments: whole ones, unless they are very long. */
  private String sample() throws IOException {
    BufferedReader lines = fromStart();
    StringBuilder sample = new StringBuilder();
    for (lines.mark(1); lines.read() == '#'; lines.mark(1)) {
      lines.readLine();
      sample.append('\n');
    }
    lines.reset();
    char[] buffer = new char[SAMPLE_CHARACTERS];
    String start = new String(buffer, 0, IOUtils.read(lines, buffer));
    int end = start.length();
    if (end == buffer.length) {
      end = Math.max(start.lastIndexOf('\n'), start.lastIndexOf('\r'));
      end = end > buffer.length / 2 ? end : start.replaceFirst("\\D{1,9}$", "").length();
    }
    return sample.append(start, 0, end).toString();
  }

  /** Returns the lines up to the first that holds just numbers. */
  private String upToNumbers() throws IOException {
    BufferedReader lines = fromStart();
    StringBuilder sample = new StringBuilder();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      sample.append(line).append('\n');
      // The letter in 2i or 1D0 is no word.
      if (isData(bare(line).replaceAll("(?<=\\d)[ijD]", ""))
          || sample.length() > SAMPLE_CHARACTERS) {
        break;
      }
    }
    return sample.toString();
  }

  /** Whether the first lines with numbers are like {@code 1,5}, or like that and {@code 2}. */
  private static boolean startsEitherWay(String sample) {
    if (sample.indexOf(',') < 0) {
      return false;
    }
    List<String> lines = sample.lines().map(Table::bare).filter(Table::isData).toList();
    return lines.stream().anyMatch(EITHER.asMatchPredicate())
        && lines.stream().allMatch(EITHER.asMatchPredicate().or(WHOLE.asMatchPredicate()));
  }

  /** Reads on until a line allows only one meaning. Returns null if none does. */
  private @Nullable Comma settle(BufferedReader lines) throws IOException {
    boolean whole = false;
    boolean twoNames = false;
    for (String read = lines.readLine(); read != null; read = lines.readLine()) {
      String line = bare(read);
      if (!isData(line)) {
        twoNames |= TWO_NAMES.matcher(line).matches();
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
    // A last line of one number may be two columns that were cut off.
    return whole && !bytes.endInMidLine() ? Comma.DECIMAL : null;
  }

  private static String bare(String line) {
    return (line.indexOf('#') < 0 ? line : TRAILING_COMMENT.matcher(line).replaceFirst("")).strip();
  }

  private static boolean isData(String line) {
    return line.chars().anyMatch(Character::isDigit)
        && line.chars().allMatch(c -> c == 'e' || c == 'E' || (c != '#' && !Character.isLetter(c)));
  }

  private record ChannelBytes(FileChannel channel) implements TextBytes {
    @Override
    public InputStream fromStart() throws IOException {
      return Channels.newInputStream(channel.position(0));
    }

    @Override
    public boolean live() {
      return false;
    }

    @Override
    public boolean endInMidLine() throws IOException {
      ByteBuffer last = ByteBuffer.allocate(1);
      channel.read(last, Math.max(0, channel.size() - 1));
      // A line break in little-endian UTF-16 ends in a zero byte.
      return last.get(0) != 0 && last.get(0) != '\n';
    }
  }
}
