package org.overlapsave;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.run.PinnedRows;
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
  private final int height;

  PinnedBuffer(FilterBank bank, Allocation allocation, SampleType type, int rows, int length) {
    super(bank, allocation, type, rows, length);
    if ((long) length * type.bytes() > BLOCK_BYTES) {
      throw new InputException(
          "a pinned row holds at most %d samples of %s, not %d",
          BLOCK_BYTES / type.bytes(), type.label(), length);
    }
    int rowBytes = length * type.bytes();
    height = Math.min(rows, BLOCK_BYTES / rowBytes);
    for (long row = 0; row < rows; row += height) {
      Pinned block = bank.engine.device().pin((int) Math.min(height, rows - row) * rowBytes);
      allocation.add(block::close);
      blocks.add(block);
    }
    PinnedRows all = all();
    Blocks.forEach(
        type.bytes(),
        rows,
        length,
        (row, from, count) ->
            Samples.allocate(type, count).copyTo(all.row(row).slice(from, count)));
  }

  /**
   * Lends a row itself, to read or write with no copy. A view of it that is kept stays safe to use
   * after the buffer is closed, and keeps the memory from being freed.
   */
  public void access(int row, Consumer<Samples> user) {
    Objects.checkIndex(row, rows());
    run(
        () -> {
          blocks.get(row / height).lend();
          user.accept(all().row(row));
        });
  }

  private PinnedRows all() {
    return new PinnedRows(type(), blocks.stream().map(Pinned::bytes).toList(), height, length());
  }

  @Override
  void copyIn(int row, int position, Samples from) {
    from.copyTo(all().row(row).slice(position, from.length()));
  }

  @Override
  void copyOut(int row, int position, Samples into) {
    all().row(row).slice(position, into.length()).copyTo(into);
  }

  @Override
  Signal signal() {
    return Signal.of(all(), rows());
  }

  @Override
  Target target() {
    return new Target.Direct(all());
  }
}
