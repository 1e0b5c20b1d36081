package org.overlapsave.io;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * The samples of a binary file, read and written at any index by any number of threads. An index
 * counts samples in the file's order.
 *
 * @param name the user's file, for messages; the channel may be a spool that stands for it
 */
record SampleStore(String name, FileChannel channel, Extents extents, RowLayout layout) {
  /** Small enough to stay in a core's cache between the kernel's copy and ours. */
  private static final int BLOCK_BYTES = 1 << 19;

  private static final long BAND_BYTES = Math.min(1 << 25, Runtime.getRuntime().maxMemory() / 8);

  /** Longer stretches of a row save no more time. */
  private static final int LONGEST_BAND = 1 << 19;

  private static final ThreadLocal<ByteBuffer> BLOCK =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(BLOCK_BYTES));

  /** A store with no header. */
  SampleStore(String name, FileChannel channel, RowLayout layout) {
    this(name, channel, Extents.after(0), layout);
  }

  /** Opens a scratch file. On Unix it has no name from now on, so no crash leaves it behind. */
  static FileChannel spool(Path folder) throws IOException {
    Path file = Files.createTempFile(folder, ".ols", ".spool");
    return FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
  }

  SampleStore as(RowLayout other) {
    return new SampleStore(name, channel, extents, other);
  }

  /** Fills {@code into} with the samples from {@code index} on, converted to its type. */
  void read(long index, Samples into) {
    Encoding encoding = layout.encoding();
    int step = BLOCK_BYTES / encoding.bytes();
    for (int done = 0, count; done < into.length(); done += count) {
      count = Math.min(step, into.length() - done);
      ByteBuffer block = BLOCK.get().clear();
      fill(block, (index + done) * encoding.bytes(), count * encoding.bytes());
      encoding.decode(block.flip(), into.slice(done, count), name, index + done);
    }
  }

  /** Reads a stretch of one row. If rows are interleaved, that passes over all the others too. */
  void read(int row, long position, Samples into) {
    if (!layout.interleaved()) {
      read(row * layout.length() + position, into);
      return;
    }
    int rows = layout.rows();
    int step = Math.min(into.length(), Frames.atATime(rows));
    Samples frames = Samples.allocate(into.type(), step * rows);
    Samples picked = Samples.allocate(into.type(), step);
    for (int done = 0, count; done < into.length(); done += count) {
      count = Math.min(step, into.length() - done);
      Samples part = frames.slice(0, count * rows);
      read((position + done) * rows, part);
      Frames.pick(part, rows, row, picked, 0);
      picked.slice(0, count).copyTo(into.slice(done, count));
    }
  }

  /** {@return a reader of all rows in one pass} */
  FrameSource source() {
    long[] position = {0};
    return rows -> {
      int count = (int) Math.min(rows.get(0).length(), layout.length() - position[0]);
      if (layout.interleaved()) {
        Frames.read(rows, count, (frames, at) -> read((position[0] + at) * rows.size(), frames));
      } else {
        for (int row = 0; row < rows.size(); row++) {
          read(row, position[0], rows.get(row).slice(0, count));
        }
      }
      position[0] += count;
      return count;
    };
  }

  /** {@return a writer of all rows in one pass} */
  FrameSink sink() {
    long[] position = {0};
    return (rows, count) -> {
      if (layout.interleaved()) {
        Frames.write(rows, count, (frames, at) -> write((position[0] + at) * rows.size(), frames));
      } else {
        for (int row = 0; row < rows.size(); row++) {
          write(row * layout.length() + position[0], rows.get(row).slice(0, count));
        }
      }
      position[0] += count;
    };
  }

  /** Passes all samples on, in this type, and tells of each number of them that is done. */
  void copyTo(FrameSink sink, SampleType type, LongConsumer progress) throws IOException {
    long most = Math.max(1, BAND_BYTES / type.bytes() / layout.rows());
    int band = (int) Math.min(Math.min(most, LONGEST_BAND), Math.max(1, layout.length()));
    List<Samples> rows = Frames.allocate(type, layout.rows(), band);
    FrameSource source = source();
    for (int count = source.read(rows); count > 0; count = source.read(rows)) {
      sink.write(rows, count);
      progress.accept((long) count * rows.size());
    }
  }

  /** Stores samples from {@code index} on. */
  void write(long index, Samples from) {
    Encoding encoding = layout.encoding();
    int step = BLOCK_BYTES / encoding.bytes();
    for (int done = 0, count; done < from.length(); done += count) {
      count = Math.min(step, from.length() - done);
      ByteBuffer block = BLOCK.get().clear().limit(count * encoding.bytes());
      encoding.encode(from.slice(done, count), block);
      write(block, extents.position((index + done) * encoding.bytes()));
    }
  }

  void write(ByteBuffer bytes, long offset) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, offset + bytes.position());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot store " + name + ": " + e.getMessage(), e);
    }
  }

  private void fill(ByteBuffer block, long firstByte, int bytes) {
    try {
      for (int done = 0; done < bytes; done = block.position()) {
        long next = firstByte + done;
        block.limit(done + (int) Math.min(bytes - done, extents.unbroken(next)));
        if (channel.read(block, extents.position(next)) < 0) {
          throw new InputException("%s became shorter while it was read", name);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }
}
