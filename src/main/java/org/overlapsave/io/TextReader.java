package org.overlapsave.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.table.Row;
import org.overlapsave.table.Table;

/** Parses a text file once, into a spool of doubles that is then read as any binary file is. */
final class TextReader {
  private static final int BLOCK = 1 << 14;
  private static final Pattern WORD = Pattern.compile(".*\\p{L}\\p{L}.*");
  private static final Pattern NUMERIC = Pattern.compile("[-+(\\[.]*\\d.*");
  private static final Pattern MISSING = Pattern.compile("(?i)n/?a|null|none|-|\\?");
  private static final Pattern AXIS =
      Pattern.compile("(?i)|(t|n|index|sample|tap|time|timestamp|seconds)\\b.*|time_.*");
  private static final Pattern IMAGINARY = Pattern.compile("(?i)(im|imag|imaginary|q)\\b.*");

  private final Path file;
  private final Table table;
  private final Peak peak = new Peak("line");
  private final Blocks blocks = new Blocks();

  private TextReader(Path file, Table table) {
    this.file = file;
    this.table = table;
  }

  static SampleFile read(Path file, FileChannel spool, Reading reading) throws IOException {
    try (Table table = Table.open(file, reading.comma())) {
      if (table.ambiguous()) {
        throw new InputException(
            "%s: each line could be one number with a decimal comma, or two columns;"
                + " give --comma decimal or --comma separator",
            file);
      }
      return new TextReader(file, table).read(spool, reading);
    }
  }

  private SampleFile read(FileChannel spool, Reading reading) throws IOException {
    List<Row> headings = table.skipUntil(row -> numbers(row) == row.width());
    Row first = table.peek();
    int width = first == null ? 0 : first.width();
    for (int i = 0; i < headings.size(); i++) {
      requireHeading(headings.get(i), i == headings.size() - 1 ? width : 0);
    }
    if (first == null || numbers(first) < width) {
      headings.stream().filter(row -> numbers(row) > 0).findFirst().ifPresent(TextReader::refuse);
      throw new InputException("%s has no samples: no line is just one or two numbers", file);
    }
    if (width > 2) {
      throw first.error(
          "%d columns, but a line holds one sample: one column if real, two if complex", width);
    }
    boolean swapped =
        width == 2 && !headings.isEmpty() && imaginaryFirst(headings.get(headings.size() - 1));
    SampleType type = SampleType.of(Precision.DOUBLE, width == 2);
    Store store = new Store(file, spool, Layout.plain(0, type, List.of()), false);
    LongConsumer progress = reading.meter().stage("Reading", Files.size(file));
    long length = copy(first, swapped ? 1 : 0, store, progress);
    Layout layout = Layout.plain(0, type, List.of(length));
    return new SampleFile(new Store(file, spool, layout, false), peak, blocks);
  }

  private long copy(Row first, int realColumn, Store store, LongConsumer progress) {
    int width = first.width();
    Samples block = Samples.allocate(store.layout().element().type, BLOCK);
    long length = 0;
    long runStart = first.line();
    long nextLine = runStart;
    long characters = 0;
    for (Row row = table.next(); row != null; row = table.next()) {
      if (row.width() != width) {
        throw row.error(
            "%s, but line %d has %d; is the file cut off, or ragged?",
            row.width() == 1 ? "1 column" : row.width() + " columns", first.line(), width);
      }
      if (row.line() != nextLine) {
        blocks.add(nextLine - runStart);
        runStart = row.line();
      }
      nextLine = row.line() + 1;
      double im = width == 2 ? number(row, 1 - realColumn) : 0;
      block.set((int) (length++ % BLOCK), number(row, realColumn), im);
      characters += row.text(0).length() + row.text(1).length() + width;
      if (length % BLOCK == 0) {
        store.write(length - BLOCK, block);
        progress.accept(characters);
        characters = 0;
      }
    }
    blocks.add(nextLine - runStart);
    int rest = (int) (length % BLOCK);
    store.write(length - rest, block.slice(0, rest));
    return length;
  }

  private double number(Row row, int column) {
    double number = row.number(column);
    if (!Double.isFinite(number)) {
      throw row.error(
          "%s in column %d; an FFT would spread it over a whole segment", number, column + 1);
    }
    peak.see(number, row.line());
    return number;
  }

  /** Refuses a row that is more likely a damaged sample than a title or a header. */
  private static void requireHeading(Row row, int widthOfNextSample) {
    boolean damaged =
        (anyCell(row, NUMERIC) && !anyCell(row, WORD))
            || (row.width() == widthOfNextSample && (numbers(row) > 0 || anyCell(row, MISSING)));
    // A table that pandas saves with its index has a header such as ",0".
    if (damaged && !(row.text(0).isEmpty() && row.text(1).equals("0"))) {
      refuse(row);
    }
  }

  /** Names the first cell that is no number. */
  private static void refuse(Row row) {
    IntStream.range(0, row.width()).forEach(row::number);
  }

  private static boolean imaginaryFirst(Row header) {
    if (header.width() == 2 && AXIS.matcher(header.text(0)).matches()) {
      throw header.error(
          "the first column, '%s', looks like a time or an index, but two columns are a real and"
              + " an imaginary part; remove that column, or name them re and im",
          header.text(0));
    }
    return IMAGINARY.matcher(header.text(0)).matches()
        && !IMAGINARY.matcher(header.text(1)).matches()
        && header.width() == 2;
  }

  private static boolean anyCell(Row row, Pattern pattern) {
    return row.cells().stream().anyMatch(pattern.asMatchPredicate());
  }

  private static long numbers(Row row) {
    return IntStream.range(0, row.width()).filter(row::isNumber).count();
  }
}
