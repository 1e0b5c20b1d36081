package org.overlapsave.table;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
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

  private final char delimiter;

  Separator(char delimiter) {
    this.delimiter = delimiter;
  }

  CSVParser parse(Reader text) throws IOException {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(delimiter)
        .setCommentMarker('#')
        .setTrailingData(true)
        .setLenientEof(true)
        .get()
        .parse(this == BLANKS ? new TabsAsBlanks(text) : text);
  }

  /** Returns the stripped cells of a record: none for an empty row or a comment. */
  List<String> cells(CSVRecord record) {
    List<String> cells = new ArrayList<>(record.size());
    boolean empty = true;
    for (String value : record.values()) {
      String cell = value.strip();
      if (cell.startsWith("#") && (cells.isEmpty() || this == BLANKS)) {
        break;
      }
      if (this != BLANKS || !cell.isEmpty()) {
        cells.add(cell);
        empty &= cell.isEmpty();
      }
    }
    return empty ? List.of() : cells;
  }

  private static final class TabsAsBlanks extends FilterReader {
    TabsAsBlanks(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      for (int i = offset; i < offset + count; i++) {
        if (buffer[i] == '\t') {
          buffer[i] = ' ';
        }
      }
      return count;
    }
  }
}
