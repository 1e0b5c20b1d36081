package org.overlapsave.internal.plan;

import java.util.List;
import java.util.stream.LongStream;

/**
 * A box in a job's output: some channels, some of each channel's rows, and some of each row's
 * samples. A row is one filter at one shift. The whole job is a tile too.
 */
public record Tile(int channel, int channels, int row, int rows, long position, long count) {
  /** {@return a tile of this size that starts at the origin} */
  public static Tile of(int channels, int rows, long count) {
    return new Tile(0, channels, 0, rows, 0, count);
  }

  /** {@return the number of output samples in it} */
  public double volume() {
    return (double) channels * rows * count;
  }

  /** {@return a part that is given from this tile's own corner, in this tile's coordinates} */
  public Tile within(Tile part) {
    return new Tile(
        channel + part.channel,
        part.channels,
        row + part.row,
        part.rows,
        position + part.position,
        part.count);
  }

  public Tile withChannels(int first, int number) {
    return new Tile(first, number, row, rows, position, count);
  }

  /** {@return the part that lies from sample {@code from} up to {@code to}, which may be empty} */
  public Tile between(long from, long to) {
    long start = Math.max(position, from);
    long end = Math.min(position + count, to);
    return new Tile(channel, channels, row, rows, start, Math.max(0, end - start));
  }

  /**
   * Lists the parts of at most the given size. Those that share a stretch of signal follow each
   * other, and the stretches come in the order of time.
   */
  Iterable<Tile> cut(long mostChannels, long mostRows, long mostCount) {
    if (channels <= mostChannels && rows <= mostRows && count <= mostCount) {
      return count == 0 ? List.of() : List.of(this);
    }
    int depth = (int) evenShare(channels, mostChannels);
    int height = (int) evenShare(rows, mostRows);
    long width = Math.max(1, Math.min(count, mostCount));
    long down = Plan.ceilDiv(rows, height);
    long deep = Plan.ceilDiv(channels, depth);
    return () ->
        LongStream.range(0, down * deep * Plan.ceilDiv(count, width))
            .mapToObj(
                index -> {
                  int r = (int) (index % down) * height;
                  int c = (int) (index / down % deep) * depth;
                  long n = index / down / deep * width;
                  return new Tile(
                      channel + c,
                      Math.min(depth, channels - c),
                      row + r,
                      Math.min(height, rows - r),
                      position + n,
                      Math.min(width, count - n));
                })
            .iterator();
  }

  /**
   * {@return the size of the fewest equal parts of a total that are no larger than {@code most}}
   */
  public static long evenShare(long total, long most) {
    return Plan.ceilDiv(total, Plan.ceilDiv(total, Math.max(1, Math.min(total, most))));
  }
}
