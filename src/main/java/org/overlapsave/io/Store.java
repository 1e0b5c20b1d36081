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
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * The samples of a binary file, read and written at any index by any number of threads.
 *
 * @param file the user's file, for messages; the channel may be a spool that stands for it
 * @param mayRound whether 64-bit integers may lose digits
 */
record Store(Path file, FileChannel channel, Layout layout, boolean mayRound) {
  /** Small enough to stay in a core's cache between the kernel's copy and ours. */
  private static final int BLOCK_BYTES = 1 << 19;

  private static final ThreadLocal<ByteBuffer> BLOCK =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(BLOCK_BYTES));

  /** Opens a scratch file. On Unix it has no name from now on, so no crash leaves it behind. */
  static FileChannel spool(Path folder) throws IOException {
    Path file = Files.createTempFile(folder, ".ols", ".spool");
    return FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
  }

  /** Fills {@code into} with the samples from {@code index} on, converted to its type. */
  void read(long index, Samples into) {
    Element element = layout.element();
    int step = BLOCK_BYTES / element.bytes;
    for (int done = 0, count; done < into.length(); done += count) {
      count = Math.min(step, into.length() - done);
      ByteBuffer block = block(count);
      try {
        while (block.hasRemaining()) {
          if (channel.read(block, offsetOf(index + done) + block.position()) < 0) {
            throw new InputException("%s became shorter while it was read", file);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException("cannot read " + file + ": " + e.getMessage(), e);
      }
      decode(block.flip(), index + done, into.slice(done, count));
    }
  }

  /** Stores samples from {@code index} on. The elements must be those of a {@link SampleType}. */
  void write(long index, Samples from) {
    int step = BLOCK_BYTES / layout.element().bytes;
    for (int done = 0, count; done < from.length(); done += count) {
      count = Math.min(step, from.length() - done);
      ByteBuffer block = block(count);
      from.slice(done, count).copyTo(Samples.of(layout.element().type, block));
      write(block, offsetOf(index + done));
    }
  }

  void write(ByteBuffer bytes, long offset) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, offset + bytes.position());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot store " + file + ": " + e.getMessage(), e);
    }
  }

  private void decode(ByteBuffer block, long index, Samples into) {
    Element element = layout.element();
    if (element == Element.of(element.type)) {
      Samples.of(element.type, block).copyTo(into);
      return;
    }
    for (int i = 0, count = into.length(); i < count; i++) {
      if (!mayRound && !element.exact(block, i)) {
        throw new InputException(
            "%s: the integer at position %d has more digits than double precision holds;"
                + " give --precision double to round it",
            file, index + i);
      }
      into.set(i, element.part(block, i), 0);
    }
  }

  private ByteBuffer block(int count) {
    return BLOCK.get().clear().limit(count * layout.element().bytes).order(layout.order());
  }

  private long offsetOf(long index) {
    return layout.offset() + index * layout.element().bytes;
  }
}
