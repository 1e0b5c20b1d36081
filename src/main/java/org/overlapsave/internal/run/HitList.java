package org.overlapsave.internal.run;

import java.util.Arrays;
import org.overlapsave.model.InputException;

/** Hits in growing primitive arrays. */
public final class HitList {
  /** A hit takes 20 bytes, and several times that while the arrays grow and are sorted. */
  private static final int MOST = (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 96);

  private int[] filters = {};
  private long[] samples = {};
  private double[] values = {};
  private int size;

  public int size() {
    return size;
  }

  public int filter(int index) {
    return filters[index];
  }

  public long sample(int index) {
    return samples[index];
  }

  public double value(int index) {
    return values[index];
  }

  void add(int filter, long sample, double value) {
    if (size == filters.length) {
      if (size == MOST) {
        throw new InputException(
            "more than %d hits, which is all that the Java heap holds; raise the threshold, keep"
                + " only peaks or the top few, or raise -Xmx",
            MOST);
      }
      resize((int) Math.min(MOST, 2L * size + 4));
    }
    set(size++, filter, sample, value);
  }

  void set(int index, int filter, long sample, double value) {
    filters[index] = filter;
    samples[index] = sample;
    values[index] = value;
  }

  void copy(int from, int to) {
    set(to, filters[from], samples[from], values[from]);
  }

  void truncate(int length) {
    size = length;
  }

  private void resize(int length) {
    filters = Arrays.copyOf(filters, length);
    samples = Arrays.copyOf(samples, length);
    values = Arrays.copyOf(values, length);
  }

  /** {@return the hits by filter; those of one filter keep their order} */
  HitList byFilter(int filterCount) {
    int[] next = new int[filterCount + 1];
    for (int i = 0; i < size; i++) {
      next[filters[i] + 1]++;
    }
    for (int f = 0; f < filterCount; f++) {
      next[f + 1] += next[f];
    }
    HitList sorted = sized();
    for (int i = 0; i < size; i++) {
      sorted.set(next[filters[i]]++, filters[i], samples[i], values[i]);
    }
    return sorted;
  }

  /** {@return the hits by sample} */
  HitList bySample() {
    long[] order = Arrays.copyOf(samples, size);
    Arrays.sort(order);
    // A binary search takes the same path for equal keys, so it names one index for each sample.
    long[] keys = new long[size];
    Arrays.setAll(keys, i -> (long) Arrays.binarySearch(order, samples[i]) << Integer.SIZE | i);
    Arrays.sort(keys);
    HitList sorted = sized();
    for (int i = 0; i < size; i++) {
      int from = (int) keys[i];
      sorted.set(i, filters[from], samples[from], values[from]);
    }
    return sorted;
  }

  private HitList sized() {
    HitList list = new HitList();
    list.resize(size);
    list.size = size;
    return list;
  }
}
