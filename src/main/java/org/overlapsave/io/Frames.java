package org.overlapsave.io;

import java.io.IOException;
import java.nio.Buffer;
import java.util.List;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Turns frames, each of which has one sample of every row, into rows and back. */
final class Frames {
  /** Few enough to stay in a core's cache while each row passes over them. */
  private static final int CACHED_SAMPLES = 1 << 16;

  /** Enough to use a whole cache line of each row. */
  private static final int FEWEST = 16;

  private Frames() {}

  /** {@return how many frames to turn at a time} */
  static int atATime(int rows) {
    return Math.max(FEWEST, CACHED_SAMPLES / rows);
  }

  /** Copies one row out of the frames, to {@code into} from {@code at} on. */
  static void pick(Samples frames, int rows, int row, Samples into, int at) {
    copy(frames, row, rows, into, at, 1, frames.length() / rows);
  }

  /** Reads or writes frames, the first of which is so far into a block. */
  @FunctionalInterface
  interface FrameMover {
    void move(Samples frames, int at) throws IOException;
  }

  /** {@return rows of zeros in one array} */
  static List<Samples> allocate(SampleType type, int rows, int length) {
    return List.copyOf(Samples.allocate(type, Math.multiplyExact(rows, length)).split(rows));
  }

  /** Fills the start of each row from the frames that {@code reader} fills. */
  static void read(List<Samples> rows, int count, FrameMover reader) throws IOException {
    int width = rows.size();
    if (width == 1) {
      reader.move(rows.get(0).slice(0, count), 0);
      return;
    }
    inPieces(
        rows,
        count,
        (frames, at) -> {
          reader.move(frames, at);
          for (int row = 0; row < width; row++) {
            pick(frames, width, row, rows.get(row), at);
          }
        });
  }

  /** Gives the start of each row to {@code writer} as frames. */
  static void write(List<Samples> rows, int count, FrameMover writer) throws IOException {
    int width = rows.size();
    if (width == 1) {
      writer.move(rows.get(0).slice(0, count), 0);
      return;
    }
    inPieces(
        rows,
        count,
        (frames, at) -> {
          for (int row = 0; row < width; row++) {
            copy(rows.get(row), at, 1, frames, row, width, frames.length() / width);
          }
          writer.move(frames, at);
        });
  }

  private static void inPieces(List<Samples> rows, int count, FrameMover each) throws IOException {
    int step = Math.min(count, atATime(rows.size()));
    Samples frames = Samples.allocate(rows.get(0).type(), step * rows.size());
    for (int at = 0; at < count; at += step) {
      each.move(frames.slice(0, Math.min(step, count - at) * rows.size()), at);
    }
  }

  /** Both have one type, and are in arrays. */
  private static void copy(
      Samples from, int read, int readStep, Samples to, int write, int writeStep, int count) {
    int parts = from.type().parts();
    Buffer source = from.buffer();
    Buffer target = to.buffer();
    int in = parts * readStep;
    int out = parts * writeStep;
    for (int part = 0; part < parts; part++) {
      int i = source.arrayOffset() + parts * read + part;
      int o = target.arrayOffset() + parts * write + part;
      if (source.array() instanceof float[] x && target.array() instanceof float[] y) {
        for (int n = 0; n < count; n++) {
          y[o + n * out] = x[i + n * in];
        }
      } else if (source.array() instanceof double[] x && target.array() instanceof double[] y) {
        for (int n = 0; n < count; n++) {
          y[o + n * out] = x[i + n * in];
        }
      } else if (source.array() instanceof short[] x && target.array() instanceof short[] y) {
        for (int n = 0; n < count; n++) {
          y[o + n * out] = x[i + n * in];
        }
      } else {
        byte[] x = (byte[]) source.array();
        byte[] y = (byte[]) target.array();
        for (int n = 0; n < count; n++) {
          y[o + n * out] = x[i + n * in];
        }
      }
    }
  }
}
