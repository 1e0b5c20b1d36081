package org.overlapsave.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.overlapsave.table.Table;

/** A stream that keeps all that was read from it, until its header is over. */
final class HeaderStream extends BufferedInputStream implements Table.TextBytes {
  static final int LONGEST = 1 << 24;

  private int marked;

  HeaderStream(InputStream in) {
    super(in);
    super.mark(LONGEST);
  }

  /** The JDK's sound readers ask for 200 bytes, however long the chunks that they then pass. */
  @Override
  public synchronized void mark(int limit) {
    marked = pos;
  }

  @Override
  public synchronized void reset() throws IOException {
    super.reset();
    pos = marked;
  }

  /** A pipe cannot seek, and does not always say so. */
  @Override
  public synchronized long skip(long count) throws IOException {
    return Math.max(0, read(new byte[(int) Math.max(0, Math.min(count, 1 << 16))]));
  }

  /** {@return the first bytes, and leaves them unread} */
  synchronized byte[] start(int count) throws IOException {
    int before = pos;
    pos = 0;
    byte[] bytes = readNBytes(count);
    pos = before;
    return bytes;
  }

  /** {@return the bytes that were read so far} */
  synchronized ByteBuffer header() throws IOException {
    if (markpos < 0) {
      throw new IOException("the header is too long");
    }
    return ByteBuffer.wrap(Arrays.copyOf(buf, pos)).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public synchronized InputStream fromStart() throws IOException {
    super.reset();
    return this;
  }

  @Override
  public boolean live() {
    return true;
  }

  @Override
  public boolean endInMidLine() {
    return false;
  }

  /** Keeps no more of what is read. */
  synchronized void endHeader() {
    markpos = -1;
  }
}
