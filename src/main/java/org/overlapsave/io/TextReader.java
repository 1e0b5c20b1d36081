package org.overlapsave.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.table.Table;
import org.overlapsave.table.TableRow;

/** Parses a text file into a spool of doubles, which is then read as any binary file is. */
final class TextReader {
  private static final int LINES_BETWEEN_REPORTS = 1 << 12;

  private final InputFile input;
  private final Table table;
  private final Deque<TableRow> ahead = new ArrayDeque<>();
  private final Headings headings;
  private final TableRow first;
  private final Columns columns;
  private final int[] reals;
  private final int[] imaginaries;
  private final boolean byLine;
  private final TextBlocks blocks;
  private final List<Long> lineStarts = new ArrayList<>(List.of(0L));

  /** Whether two columns are taken as one complex sample only because nothing says otherwise. */
  private boolean presumed;

  private long lines;
  private long nextLine;

  /** Reads up to the first numbers, and settles what the columns are. */
  private TextReader(InputFile input, Table table, boolean original) {
    this.input = input;
    this.table = table;
    Columns given = input.columns();
    int least = given == null || given.open() ? 1 : given.roles().size();
    List<TableRow> above = table.skipUntil(row -> row.width() >= least && numeric(row));
    TableRow next = table.peek();
    int start = above.size();
    if (next == null || next.width() < least || !numeric(next)) {
      // Columns that are skipped may hold anything, such as dates.
      start =
          IntStream.range(0, start)
              .filter(i -> given != null && !given.open() && given.fits(above.get(i)))
              .findFirst()
              .orElse(-1);
    }
    if (start < 0) {
      throw noSamples(above);
    }
    ahead.addAll(above.subList(start, above.size()));
    first = Objects.requireNonNull(ahead.isEmpty() ? table.next() : ahead.remove());
    headings = new Headings(above.subList(0, start), first, table.delimiter());
    headings.requireNoSamples(input.name(), first.width());
    columns = given == null ? presume(original) : given.forWidth(first.width());
    blocks = new TextBlocks(input, headings.comments());
    reals = columns.places(Columns.Meaning.RE);
    imaginaries = columns.places(Columns.Meaning.IM);
    byLine = columns.byLine();
    Headings.requireClosedQuotes(first);
    ahead.addFirst(first);
    nextLine = first.line();
  }

  /** Refuses a binary file, given its first bytes. */
  static void requireText(InputFile input, byte[] start) {
    Magic.refuse(input.name(), start);
    // In UTF-16, no zero byte follows two others, and the file opens with a mark.
    boolean wide = start.length > 1 && (start[0] & start[1] & 0xfe) == 0xfe;
    if (!wide && IntStream.range(0, start.length).anyMatch(i -> start[i] >= 0 && start[i] < '\t')) {
      throw new InputException(
          "%s is binary, or text in an encoding other than UTF-8; if it holds raw samples, give %s"
              + " with their type, such as f32",
          input.name(), input.purpose().formatOption);
    }
  }

  /** Reads up to the first numbers. */
  static TextReader open(InputFile input, Table.TextBytes text, ReadOptions reading)
      throws IOException {
    Table table = new Table(input.name(), text, reading.comma());
    if (table.ambiguous()) {
      if (input.columns() == null || input.columns().roles().size() < 2) {
        throw new InputException(
            "%s: each line could be one number with a decimal comma, or two columns;"
                + " give --comma decimal or --comma separator",
            input.name());
      }
      table = new Table(input.name(), text, Table.Comma.SEPARATOR);
    }
    return new TextReader(input, table, reading.original());
  }

  /** Reads a whole file. One that turns out to have a complex cell is read again. */
  static SampleFile read(InputFile input, FileChannel text, FileChannel spool, ReadOptions reading)
      throws IOException {
    for (boolean again = false; ; again = true) {
      TextReader reader = open(input, Table.TextBytes.of(text), reading);
      boolean complex = again || reader.startsComplex();
      Encoding encoding = Encoding.of(SampleType.of(Precision.DOUBLE, complex));
      SampleStore store =
          new SampleStore(input.name(), spool, RowLayout.single(encoding, RowLayout.UNKNOWN));
      TextSpool samples = new TextSpool(complex, (block, index) -> store.write(index, block));
      if (reader.copy(samples, text, reading.meter())) {
        return reader.result(samples, store);
      }
    }
  }

  boolean startsComplex() {
    return imaginaries.length > 0
        || Arrays.stream(reals).anyMatch(column -> first.complex(column) != null);
  }

  /** {@return the channels or filters that stand side by side} */
  int columnsOfSamples() {
    return Math.max(1, reals.length);
  }

  /** {@return whether each line is a frame, and only a fault could show otherwise later on} */
  boolean settled() {
    return !presumed && !byLine && (input.count() == null || input.count() == columnsOfSamples());
  }

  /** {@return the next row of numbers, or null at the end} */
  @Nullable TableRow next() {
    return ahead.isEmpty() ? table.next() : ahead.remove();
  }

  /** {@return false if the row has a complex cell, and the spool is real} */
  boolean add(TableRow row, TextSpool samples) {
    if (row.line() != nextLine) {
      Headings.requireClosedQuotes(row);
      blocks.next(samples.length(), row.comments());
    }
    nextLine = row.line() + 1;
    if (!byLine && row.width() != columns.roles().size()) {
      requireWidth(row);
    }
    for (int i = 0, count = byLine ? row.width() : reals.length; i < count; i++) {
      if (!samples.add(row, byLine ? i : reals[i], i < imaginaries.length ? imaginaries[i] : -1)) {
        return false;
      }
    }
    if (byLine) {
      lineStarts.add(samples.length());
    }
    lines++;
    return true;
  }

  /** Refuses what only the whole text can show. */
  void finish(TextSpool samples) {
    samples.flush();
    blocks.end(samples.length());
    table.requireClearDecimals();
    if (presumed && samples.rises()) {
      throw unclear("has two columns, of which the first rises like a time or an index");
    }
    if (!lineByLine()) {
      blocks.requireJoinable(columnsOfSamples() == 1);
    }
  }

  /** {@return the number of lines above the first numbers} */
  long linesAbove() {
    return first.line() - 1;
  }

  private boolean lineByLine() {
    return byLine && input.columns() != null;
  }

  private Columns presume(boolean original) {
    int width = first.width();
    if (width == 1) {
      return Columns.REAL;
    }
    boolean oneLine = table.peek() == null;
    if (width > 2 && oneLine && !original) {
      return Columns.LINES;
    }
    if (width > 2 || first.complex(0) != null || first.complex(1) != null) {
      throw unclear("has " + width + " columns of numbers");
    }
    List<List<String>> names = headings.namesOfTwo(!original);
    Optional<Columns> parts =
        names.stream()
            .flatMap(each -> Headings.asParts(each).stream())
            .reduce((above, below) -> below);
    if (parts.isPresent()) {
      return parts.get();
    }
    if (!names.isEmpty()) {
      throw unclear("has two columns, named '" + String.join("' and '", names.get(0)) + "'");
    }
    if (oneLine && !original) {
      throw unclear("has one line of two numbers");
    }
    presumed = !original;
    return Columns.COMPLEX;
  }

  private boolean copy(TextSpool samples, FileChannel text, Meter meter) throws IOException {
    LongConsumer progress = meter.stage("Reading", text.size());
    long reported = 0;
    for (TableRow row = next(); row != null; row = next()) {
      if (!add(row, samples)) {
        return false;
      }
      if (lines % LINES_BETWEEN_REPORTS == 0) {
        progress.accept(text.position() - reported);
        reported = text.position();
      }
    }
    finish(samples);
    return true;
  }

  /** A line may lack columns at its end only if they are skipped. */
  private void requireWidth(TableRow row) {
    int width = columns.roles().size();
    if (row.width() < width && columns.fits(row)) {
      return;
    }
    String found = InputFile.counted(row.width(), "column");
    if (row.line() == first.line()) {
      throw row.error("%s, but %s names %d", found, input.purpose().columnsOption, width);
    }
    Headings.requireClosedQuotes(row);
    throw row.error(
        "%s, but line %d has %d; is the file cut off, or ragged?",
        found, first.line(), first.width());
  }

  private SampleFile result(TextSpool samples, SampleStore flat) {
    int rows = columnsOfSamples();
    SampleStore store =
        flat.as(new RowLayout(samples.encoding(), rows, samples.length() / rows, true));
    boolean lineByLine = lineByLine();
    boolean oneRow = rows == 1 && !lineByLine;
    Optional<List<Long>> starts =
        lineByLine ? Optional.of(lineStarts) : blocks.asRows().filter(each -> oneRow);
    SampleFile file =
        starts.isPresent()
            ? SampleFile.cut(store, starts.get())
            : SampleFile.of(
                store.as(input.apply(store.layout())),
                input.columns() != null && input.columns().open(),
                Recording.UNKNOWN);
    if (input.count() != null && input.count() != file.rows()) {
      throw input.wrongCount(file.rows());
    }
    String joined = lineByLine || file.rows() > rows ? "" : blocks.joined();
    String passed = InputFile.counted(table.lines() - lines, "line") + " passed over";
    return file.noting(samples.peak, joined.isEmpty() ? passed : joined + ", " + passed);
  }

  private InputException unclear(String finding) {
    String row = input.purpose().row;
    return new InputException(
        "%s %s; say what they are with %s: a role for each column, as in skip,re or re,im; each, for"
            + " a %s in each column; or rows, for a %s on each line",
        input.name(), finding, input.purpose().columnsOption, row, row);
  }

  private InputException noSamples(List<TableRow> rows) {
    rows.forEach(Headings::requireClosedQuotes);
    Optional<TableRow> mixed =
        rows.stream()
            .filter(row -> IntStream.range(0, row.width()).anyMatch(row::isNumeric))
            .reduce((above, below) -> below);
    if (mixed.isEmpty()) {
      return new InputException("%s has no samples: no line holds numbers", input.name());
    }
    TableRow row = mixed.get();
    try {
      Headings.refuse(row);
    } catch (InputException e) {
      return new InputException(
          "%s; %s can skip a column",
          String.valueOf(e.getMessage()), input.purpose().columnsOption);
    }
    return row.error(
        "%s, but %s names more",
        InputFile.counted(row.width(), "column"), input.purpose().columnsOption);
  }

  private static boolean numeric(TableRow row) {
    return IntStream.range(0, row.width()).allMatch(row::isNumeric);
  }
}
