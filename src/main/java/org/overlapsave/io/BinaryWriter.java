package org.overlapsave.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.overlapsave.model.Samples;
import org.overlapsave.table.WholeFile;

/** Writes raw samples. */
final class BinaryWriter implements SampleWriter {
  private final WholeFile out;
  private final Encoding encoding;
  private final ByteBuffer bytes = ByteBuffer.allocateDirect(1 << 19);

  BinaryWriter(WholeFile out, Encoding encoding) {
    this.out = out;
    this.encoding = encoding;
  }

  @Override
  public void write(Samples samples) throws IOException {
    for (int done = 0, count; done < samples.length(); done += count) {
      count = Math.min(samples.length() - done, bytes.remaining() / encoding.bytes());
      encoding.encode(samples.slice(done, count), bytes);
      bytes.position(bytes.position() + count * encoding.bytes());
      if (!bytes.hasRemaining()) {
        flush();
      }
    }
  }

  @Override
  public void flush() throws IOException {
    out.append(bytes.flip());
    bytes.clear();
  }
}
