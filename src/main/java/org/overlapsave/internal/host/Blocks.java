package org.overlapsave.internal.host;

import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.SampleType;

/** Spreads a pass over rows of host samples across the cores, unless it is too short to pay. */
public final class Blocks {
  private static final int BLOCK_BYTES = 64 << 10;
  private static final int LEAST_PARALLEL_BYTES = 256 << 10;

  /** Work on {@code count} samples of a row. */
  @FunctionalInterface
  public interface Block {
    void visit(int row, int from, int count);
  }

  private Blocks() {}

  public static void forEach(SampleType type, int rows, int length, Block block) {
    int size = BLOCK_BYTES / type.bytes();
    int perRow = (int) Plan.ceilDiv(length, size);
    long bytes = (long) rows * length * type.bytes();
    Parallel.forEach(
        rows * perRow,
        bytes < LEAST_PARALLEL_BYTES ? 1 : (int) Math.min(Parallel.CORES, bytes / BLOCK_BYTES),
        task -> {
          int from = task % perRow * size;
          block.visit(task / perRow, from, Math.min(size, length - from));
        });
  }
}
