package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.overlapsave.internal.host.NativeRows;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Rows of one length in pinned memory, where each block holds {@code height} of them. */
public record PinnedRows(SampleType type, List<ByteBuffer> blocks, int height, int length)
    implements NativeRows {
  public Samples row(int row) {
    ByteBuffer start = corner(row, 0);
    return Samples.of(type, start.limit(start.position() + length * type.bytes()));
  }

  @Override
  public long pitch() {
    return length;
  }

  @Override
  public void forEach(int first, int rows, long position, Rectangle rectangle) {
    for (int done = 0; done < rows; ) {
      int count = Math.min(rows - done, height - (first + done) % height);
      rectangle.visit(done, count, corner(first + done, position));
      done += count;
    }
  }

  private ByteBuffer corner(int row, long position) {
    int offset = (row % height * length + (int) position) * type.bytes();
    return blocks.get(row / height).duplicate().order(ByteOrder.nativeOrder()).position(offset);
  }
}
