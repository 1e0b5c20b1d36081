package org.overlapsave.python;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.overlapsave.DeviceBuffer;
import org.overlapsave.PinnedBuffer;
import org.overlapsave.model.Samples;

/** Moves whole arrays to and from buffers, in one call from Python however many rows they have. */
public final class BufferCopies {
  @FunctionalInterface
  private interface Move {
    void move(int row, int position, int count);
  }

  private BufferCopies() {}

  public static void write(ArrayRows from, DeviceBuffer to) {
    inPieces(to, (row, position, count) -> to.write(row, position, from.at(row, position, count)));
  }

  public static void read(DeviceBuffer from, ArrayRows to) {
    inPieces(from, (row, position, count) -> from.read(row, position, to.at(row, position, count)));
  }

  public static void read(List<Samples> from, ArrayRows to) {
    for (int row = 0; row < from.size(); row++) {
      to.write(row, 0, from.get(row));
    }
  }

  /** {@return the memory of a row, which stays in place for as long as this view is kept} */
  public static Buffer row(PinnedBuffer buffer, int row) {
    List<Buffer> lent = new ArrayList<>();
    buffer.access(row, samples -> lent.add(samples.buffer()));
    return lent.get(0);
  }

  private static void inPieces(DeviceBuffer buffer, Move move) {
    int most = ArrayRows.WINDOW_STEP / buffer.type().bytes();
    for (int row = 0; row < buffer.rows(); row++) {
      for (int position = 0; position < buffer.length(); position += most) {
        move.move(row, position, Math.min(most, buffer.length() - position));
      }
    }
  }
}
