package org.overlapsave.table;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import org.overlapsave.model.InputException;

/** Refuses a line that no table has, before a parser has filled the heap with it. */
final class ShortLines extends FilterReader {
  private static final int LONGEST = 1 << 20;

  private final Path file;
  private int length;

  ShortLines(Path file, Reader text) {
    super(text);
    this.file = file;
  }

  @Override
  public int read(char[] buffer, int offset, int most) throws IOException {
    int count = super.read(buffer, offset, most);
    for (int i = offset; i < offset + count; i++) {
      length = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : length + 1;
      if (length > LONGEST) {
        throw new InputException("%s has a line of more than %d characters", file, LONGEST);
      }
    }
    return count;
  }
}
