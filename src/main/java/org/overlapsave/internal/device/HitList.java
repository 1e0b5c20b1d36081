package org.overlapsave.internal.device;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.overlapsave.model.InputException;

/** Hits in growing primitive arrays. A list with values also keeps each hit's convolved sample. */
public final class HitList {
  /** A hit takes 20 bytes or more, and several times that while the arrays grow and are sorted. */
  private static final int MOST = (int) Math.min(1 << 29, Runtime.getRuntime().maxMemory() / 96);

  private final boolean withValues;
  private int[] rows = {};
  private long[] samples = {};
  private double[] statistics = {};
  private double[] pairs = {};
  private int size;

  public HitList(boolean withValues) {
    this.withValues = withValues;
  }

  public boolean withValues() {
    return withValues;
  }

  public int size() {
    return size;
  }

  public int row(int index) {
    return rows[index];
  }

  public long sample(int index) {
    return samples[index];
  }

  public double statistic(int index) {
    return statistics[index];
  }

  /** {@return the real part of a hit's convolved sample, or NaN in a list without values} */
  public double re(int index) {
    return withValues ? pairs[2 * index] : Double.NaN;
  }

  /** {@return the imaginary part, likewise} */
  public double im(int index) {
    return withValues ? pairs[2 * index + 1] : Double.NaN;
  }

  public void add(int row, long sample, double statistic, double re, double im) {
    if (size == rows.length) {
      reserve(Math.max(size + 1L, Math.min(most(), 2L * size + 4)));
    }
    set(size++, row, sample, statistic, re, im);
  }

  /** Adds a hit of any list, this one too. */
  public void add(HitList from, int index) {
    add(from.row(index), from.sample(index), from.statistic(index), from.re(index), from.im(index));
  }

  /** Replaces a hit by one of any list, this one too. */
  public void set(int at, HitList from, int index) {
    set(
        at,
        from.row(index),
        from.sample(index),
        from.statistic(index),
        from.re(index),
        from.im(index));
  }

  private void set(int at, int row, long sample, double statistic, double re, double im) {
    rows[at] = row;
    samples[at] = sample;
    statistics[at] = statistic;
    if (withValues) {
      pairs[2 * at] = re;
      pairs[2 * at + 1] = im;
    }
  }

  public void truncate(int length) {
    size = length;
  }

  private int most() {
    return withValues ? MOST / 2 : MOST;
  }

  /** Makes room for this many hits in all. */
  public void reserve(long capacity) {
    if (capacity > most()) {
      throw new InputException(
          "more than %d hits, which is all that the Java heap holds; raise the threshold, keep"
              + " only peaks or the top few, or raise -Xmx",
          most());
    }
    if (capacity > rows.length) {
      rows = Arrays.copyOf(rows, (int) capacity);
      samples = Arrays.copyOf(samples, (int) capacity);
      statistics = Arrays.copyOf(statistics, (int) capacity);
      pairs = Arrays.copyOf(pairs, withValues ? 2 * (int) capacity : 0);
    }
  }

  /** {@return the hits by row, then sample, in a new list} */
  public HitList sorted() {
    int[] order = IntStream.range(0, size).toArray();
    order = sortedBy(sortedBy(order, index -> samples[index]), index -> rows[index]);
    HitList sorted = new HitList(withValues);
    sorted.reserve(size);
    for (int index : order) {
      sorted.add(this, index);
    }
    return sorted;
  }

  /** A stable radix sort, over the bits in which the keys differ. */
  private static int[] sortedBy(int[] unsorted, IntToLongFunction key) {
    long differing = 0;
    for (int index : unsorted) {
      differing |= key.applyAsLong(index) ^ key.applyAsLong(unsorted[0]);
    }
    int bits = unsorted.length < 2048 ? 8 : 11;
    int[] order = unsorted;
    int[] spare = new int[order.length];
    for (int low = 0; low < Long.SIZE && differing >>> low != 0; low += bits) {
      int[] next = new int[(1 << bits) + 1];
      for (int index : order) {
        next[(int) (key.applyAsLong(index) >>> low & ((1 << bits) - 1)) + 1]++;
      }
      for (int digit = 1; digit < next.length; digit++) {
        next[digit] += next[digit - 1];
      }
      for (int index : order) {
        spare[next[(int) (key.applyAsLong(index) >>> low & ((1 << bits) - 1))]++] = index;
      }
      int[] done = spare;
      spare = order;
      order = done;
    }
    return order;
  }
}
