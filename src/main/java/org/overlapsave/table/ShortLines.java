package org.overlapsave.table;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import org.overlapsave.model.InputException;

/** Refuses a line that the heap cannot hold as cells, before a parser has filled it. */
final class ShortLines extends FilterReader {
  static final long LONGEST = Math.max(1 << 20, Runtime.getRuntime().maxMemory() / 128);

  private final String name;
  private long length;

  ShortLines(String name, Reader text) {
    super(text);
    this.name = name;
  }

  @Override
  public int read(char[] buffer, int offset, int most) throws IOException {
    int count = super.read(buffer, offset, most);
    for (int i = offset; i < offset + count; i++) {
      length = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : length + 1;
    }
    if (length > LONGEST) {
      throw new InputException(
          "%s has a line of more than %d characters; put each sample on a line of its own",
          name, LONGEST);
    }
    return count;
  }
}
