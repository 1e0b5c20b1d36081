package org.overlapsave;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.run.Pipeline;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Target;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Host memory that the device reads and writes directly: the fastest way from host to host. It is
 * slow to allocate, so keep it for many calls. A row holds less than 2 GiB.
 */
public final class PinnedBuffer extends SampleBuffer {
  /** A block is one {@link ByteBuffer} of whole rows. */
  private static final int BLOCK_BYTES = Integer.MAX_VALUE - 4096;

  private final List<Pinned> blocks = new ArrayList<>();
  private final int rowBytes;
  private final int height;

  PinnedBuffer(Pipeline pipeline, Set<SampleBuffer> owner, SampleType type, int rows, int length) {
    super(pipeline, owner, type, rows, length);
    if ((long) length * type.bytes() > BLOCK_BYTES) {
      throw new InputException(
          "a pinned row holds at most %d samples of %s, not %d",
          BLOCK_BYTES / type.bytes(), type.label(), length);
    }
    rowBytes = length * type.bytes();
    height = Math.min(rows, BLOCK_BYTES / rowBytes);
    try {
      for (long row = 0; row < rows; row += height) {
        blocks.add(pipeline.device().pin((int) Math.min(height, rows - row) * rowBytes));
      }
    } catch (RuntimeException e) {
      free();
      throw e;
    }
    Blocks.forEach(
        type,
        rows,
        length,
        (row, from, count) -> Samples.allocate(type, count).copyTo(row(row).slice(from, count)));
  }

  /**
   * Lends a row itself, to read or write with no copy. The memory is native and goes when the
   * buffer is closed, so {@code user} must not keep the samples or a view of them.
   */
  public void access(int row, Consumer<Samples> user) {
    Objects.checkIndex(row, rows());
    try (Use use = new Use()) {
      user.accept(row(row));
    }
  }

  private Samples row(int row) {
    int start = row % height * rowBytes;
    ByteBuffer bytes = blocks.get(row / height).bytes();
    return Samples.of(type(), bytes.position(start).limit(start + rowBytes));
  }

  @Override
  void copyIn(int row, int position, Samples from) {
    from.copyTo(row(row).slice(position, from.length()));
  }

  @Override
  void copyOut(int row, int position, Samples into) {
    row(row).slice(position, into.length()).copyTo(into);
  }

  @Override
  Signal signal() {
    return Signal.of(row(0), blocks.get(0).bytes());
  }

  @Override
  Target target() {
    return new Target.Direct(blocks.stream().map(Pinned::bytes).toList(), height, length());
  }

  @Override
  void free() {
    blocks.forEach(Pinned::close);
    blocks.clear();
  }
}
