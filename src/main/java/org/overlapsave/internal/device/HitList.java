package org.overlapsave.internal.device;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.model.InputException;

/** Hits in growing primitive arrays. A list with values also keeps each hit's convolved sample. */
public final class HitList {
  /** A hit takes 20 bytes or more, and several times that while the arrays grow and are sorted. */
  private static final int MOST = (int) Math.min(1 << 29, Runtime.getRuntime().maxMemory() / 96);

  private static final int LEAST_PARALLEL = 1 << 16;

  private final boolean withValues;
  private int[] rows = {};
  private long[] samples = {};
  private double[] statistics = {};
  private double[] pairs = {};
  private int room;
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
    if (size == room) {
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

  public void set(int at, int row, long sample, double statistic, double re, double im) {
    rows[at] = row;
    samples[at] = sample;
    statistics[at] = statistic;
    if (withValues) {
      pairs[2 * at] = re;
      pairs[2 * at + 1] = im;
    }
  }

  /** Makes it this long. Hits that it gains must be set. */
  public void resize(int length) {
    reserve(length);
    size = length;
  }

  /** Visits every index, on all cores if there are many. A visit may touch its own hit only. */
  public void forEach(IntConsumer visit) {
    Blocks.forEachIndex(size, visit);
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
    if (capacity > room) {
      grow((int) capacity);
    }
  }

  /** Touching fresh memory is slow, so long arrays are made side by side. */
  private void grow(int length) {
    if (length >= LEAST_PARALLEL) {
      Parallel.forEach(3, column -> grow(column, length));
    } else {
      for (int column = 0; column < 3; column++) {
        grow(column, length);
      }
    }
    pairs = Arrays.copyOf(pairs, withValues ? 2 * length : 0);
    room = length;
  }

  private void grow(int column, int length) {
    switch (column) {
      case 0 -> samples = Arrays.copyOf(samples, length);
      case 1 -> statistics = Arrays.copyOf(statistics, length);
      default -> rows = Arrays.copyOf(rows, length);
    }
  }

  /** Adds all the hits of another list. */
  public void addAll(HitList from) {
    if (size + (long) from.size > room) {
      reserve(Math.max(size + (long) from.size, Math.min(most(), 2L * size)));
    }
    for (int i = 0; i < from.size; i++) {
      set(size++, from, i);
    }
  }

  /** Keeps the hits whose indices pass a test, in their order. A test may read its own hit only. */
  public void retain(IntPredicate test) {
    AtomicBoolean fails = new AtomicBoolean();
    forEach(
        i -> {
          if (!fails.get() && !test.test(i)) {
            fails.set(true);
          }
        });
    if (!fails.get()) {
      return;
    }
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (test.test(i) && kept++ < i) {
        set(kept - 1, this, i);
      }
    }
    size = kept;
  }

  /** Gives a hit another row and sample. */
  public void move(int index, int row, long sample) {
    rows[index] = row;
    samples[index] = sample;
  }

  /**
   * {@return whether a hit ranks above another} The lower row wins a tie, then the earlier sample.
   */
  public boolean beats(int index, HitList others, int other) {
    if (statistics[index] != others.statistics[other]) {
      return statistics[index] > others.statistics[other];
    }
    return rows[index] != others.rows[other]
        ? rows[index] < others.rows[other]
        : samples[index] < others.samples[other];
  }

  /** Sorts the hits by row, then sample, and returns this list. */
  public HitList sorted() {
    sort(row -> row);
    return this;
  }

  /** Sorts the hits by their rows' tracks, which do not fall as the rows rise, then by sample. */
  public void sort(IntUnaryOperator track) {
    long least = Long.MAX_VALUE;
    long most = 0;
    int lastRow = 0;
    for (int i = 0; i < size; i++) {
      least = Math.min(least, samples[i]);
      most = Math.max(most, samples[i]);
      lastRow = Math.max(lastRow, rows[i]);
    }
    if (size < 2) {
      return;
    }
    // A key is below the number of samples that were searched, so it fits.
    long first = least;
    long width = most - least + 1;
    RadixSort order =
        RadixSort.of(
            size,
            i -> track.applyAsInt(rows[i]) * width + samples[i] - first,
            (track.applyAsInt(lastRow) + 1) * width - 1);
    order.arrange(rows);
    order.arrange(samples);
    order.arrange(statistics, 0, 1);
    if (withValues) {
      order.arrange(pairs, 0, 2);
      order.arrange(pairs, 1, 2);
    }
  }
}
