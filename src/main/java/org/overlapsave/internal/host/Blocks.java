package org.overlapsave.internal.host;

import java.util.function.IntConsumer;

/** Spreads a pass over rows in host memory across the cores, unless it is too short to pay. */
public final class Blocks {
  private static final int BLOCK_BYTES = 64 << 10;
  private static final int LEAST_PARALLEL_BYTES = 256 << 10;

  /** A longer pass gains more from the caller's share of the work than from its warm cache. */
  private static final int MOST_SPARING_BYTES = 8 << 20;

  /** Work on {@code count} items of a row. */
  @FunctionalInterface
  public interface Block {
    void visit(int row, int from, int count);
  }

  private Blocks() {}

  /** Visits rows of {@code length} items in blocks that stay in a core's cache. */
  public static void forEach(int itemBytes, int rows, int length, Block block) {
    if (length == 0) {
      return;
    }
    int size = Math.max(1, BLOCK_BYTES / itemBytes);
    int perRow = (length - 1) / size + 1;
    int height = Math.max(1, size / length);
    long bytes = (long) rows * length * itemBytes;
    Parallel.forEach(
        Math.multiplyExact((rows + height - 1) / height, perRow),
        bytes < LEAST_PARALLEL_BYTES ? 1 : (int) Math.min(Parallel.CORES, bytes / BLOCK_BYTES),
        bytes <= MOST_SPARING_BYTES,
        task -> {
          int from = task % perRow * size;
          int first = task / perRow * height;
          for (int row = first; row < Math.min(rows, first + height); row++) {
            block.visit(row, from, Math.min(size, length - from));
          }
        });
  }

  /** Visits the indices of a list whose items each take a few nanoseconds. */
  public static void forEachIndex(int size, IntConsumer visit) {
    forEach(
        2 * Long.BYTES,
        1,
        size,
        (row, from, count) -> {
          for (int i = from; i < from + count; i++) {
            visit.accept(i);
          }
        });
  }
}
