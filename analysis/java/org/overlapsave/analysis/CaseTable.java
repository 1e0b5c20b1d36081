package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.overlapsave.sweep.Case;

/** A CSV table about cases. It gains a last column for their channels if any has several. */
public final class CaseTable {
  private final List<?> header;
  private final List<List<Object>> rows = new ArrayList<>();
  private boolean channels;

  public CaseTable(List<?> header) {
    this.header = header;
  }

  public void add(Case of, List<?> cells) {
    rows.add(Csv.row(cells, of.channelCount()));
    channels |= of.channelCount() > 1;
  }

  /** {@return the header, and then the rows} */
  public Stream<List<Object>> lines() {
    int width = header.size() + (channels ? 1 : 0);
    return Stream.concat(Stream.of(Csv.row(header, Csv.CHANNEL_COLUMN)), rows.stream())
        .map(row -> row.subList(0, width));
  }

  void write(Path file) throws IOException {
    Csv.write(file, lines().findFirst().orElseThrow(), lines().skip(1));
  }
}
