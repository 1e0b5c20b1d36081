package org.overlapsave.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** What stands between cells. Of two that read a file equally well, the earlier is taken. */
enum Separator {
  SEMICOLON(';'),
  TAB('\t'),
  COMMA(','),
  BLANKS(' ');

  final char delimiter;

  Separator(char delimiter) {
    this.delimiter = delimiter;
  }

  /** Tries each separator on the start of a table, and takes the one that finds most numbers. */
  static Separator of(String name, String text, List<Separator> candidates) throws IOException {
    List<Yield> yields = new ArrayList<>();
    for (Separator each : candidates) {
      BufferedReader lines = new BufferedReader(new StringReader(text));
      try (CSVParser parser = each.parse(new Uncommented(name, lines, each.delimiter, false))) {
        yields.add(Yield.of(each, parser.stream().map(each::cells).toList()));
      }
    }
    return Collections.max(
            yields,
            Comparator.comparingLong(Yield::numericRows)
                .thenComparingLong(Yield::numbers)
                .thenComparingInt(Yield::headerWidth)
                .thenComparing(Yield::separator, Comparator.reverseOrder()))
        .separator();
  }

  CSVParser parse(Uncommented text) throws IOException {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(delimiter)
        .setTrailingData(true)
        .setLenientEof(true)
        .get()
        .parse(text);
  }

  /**
   * Returns the stripped cells of a record, or none for an empty row. A lone {@code ""} is no empty
   * row: it is how a table of one column shows a missing value.
   */
  List<String> cells(CSVRecord record) {
    if (record.size() == 1 && record.get(0).isEmpty()) {
      return List.of("");
    }
    List<String> cells = new ArrayList<>(record.size());
    boolean empty = true;
    for (String value : record.values()) {
      String cell = value.strip();
      if (this != BLANKS || !cell.isEmpty()) {
        cells.add(cell);
        empty &= cell.isEmpty();
      }
    }
    return empty ? List.of() : cells;
  }

  /** The width of the widest row counts only in a table that has no numbers yet. */
  private record Yield(Separator separator, long numericRows, long numbers, int headerWidth) {
    static Yield of(Separator separator, List<List<String>> rows) {
      long numericRows = 0;
      long numbers = 0;
      int width = 0;
      for (List<String> row : rows) {
        int found = 0;
        int filled = 0;
        for (String cell : row) {
          found += Numbers.isNumeric(cell) ? 1 : 0;
          filled += cell.isEmpty() ? 0 : 1;
        }
        numericRows += filled > 0 && found == filled ? 1 : 0;
        numbers += found;
        width = Math.max(width, row.size());
      }
      return new Yield(separator, numericRows, numbers, numbers == 0 ? width : 0);
    }
  }
}
