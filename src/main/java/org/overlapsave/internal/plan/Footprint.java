package org.overlapsave.internal.plan;

/**
 * The scratch memory that a method needs for a launch.
 *
 * @param bundle the transforms that it does at once in vector lanes, even if fewer are needed
 * @param bytesPerRow for each bundle and each row, or 0 if it needs no scratch memory
 * @param extraRows what it keeps for each bundle beside its rows, counted in rows
 */
public record Footprint(int bundle, long bytesPerRow, int extraRows) {
  /** {@return the memory for one bundle and one row} */
  public long leastBytes() {
    return bytesPerRow * (1 + extraRows);
  }
}
