package org.overlapsave.internal.device;

import java.lang.ref.SoftReference;
import java.util.function.IntToLongFunction;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.plan.Plan;

/**
 * Sorts columns by a key for each index. An index rides in the low bits of its key, so one array
 * moves. A thread keeps its arrays for the next sort, since touching fresh memory takes longer than
 * sorting does.
 */
final class RadixSort {
  private static final ThreadLocal<SoftReference<RadixSort>> KEPT =
      ThreadLocal.withInitial(() -> new SoftReference<>(new RadixSort(0)));

  private long[] words;
  private long[] spare;
  private int size;
  private int indexBits;

  private RadixSort(int capacity) {
    words = new long[capacity];
    spare = new long[capacity];
  }

  /** {@return the order of keys from 0 to {@code largest}, until this thread's next sort} */
  static RadixSort of(int size, IntToLongFunction key, long largest) {
    RadixSort sort = KEPT.get().get();
    if (sort == null || sort.words.length < size) {
      sort = new RadixSort(size + size / 8);
      KEPT.set(new SoftReference<>(sort));
    }
    sort.size = size;
    sort.indexBits = bits(size);
    sort.order(key, bits(largest));
    return sort;
  }

  private static int bits(long number) {
    return Long.SIZE - Long.numberOfLeadingZeros(number);
  }

  private int index(int place) {
    return (int) (words[place] & ((1L << indexBits) - 1));
  }

  /** Keys that are too long to share a word are sorted by their low bits first. */
  private void order(IntToLongFunction key, int keyBits) {
    int room = Long.SIZE - indexBits;
    for (int low = 0; low == 0 || low < keyBits; low += room) {
      int done = low;
      inBlocks(
          (row, from, count) -> {
            for (int i = from; i < from + count; i++) {
              int index = done == 0 ? i : index(i);
              words[i] = key.applyAsLong(index) >>> done << indexBits | index;
            }
          });
      int bits = Math.max(1, Math.min(room, keyBits - low));
      int digitBits = (int) Plan.ceilDiv(bits, Plan.ceilDiv(bits, size < 2048 ? 8 : 11));
      for (int shift = 0; shift < bits; shift += digitBits) {
        spread(indexBits + shift, (1 << digitBits) - 1);
      }
    }
  }

  /** A stable sort by one digit. */
  private void spread(int shift, int mask) {
    long[] from = words;
    long[] to = spare;
    int[] next = new int[mask + 2];
    for (int i = 0; i < size; i++) {
      next[((int) (from[i] >>> shift) & mask) + 1]++;
    }
    for (int digit = 1; digit < next.length; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int i = 0; i < size; i++) {
      to[next[(int) (from[i] >>> shift) & mask]++] = from[i];
    }
    words = to;
    spare = from;
  }

  private void inBlocks(Blocks.Block block) {
    Blocks.forEach(2 * Long.BYTES, 1, size, block);
  }

  void arrange(long[] column) {
    inBlocks(
        (row, from, count) -> {
          for (int i = from; i < from + count; i++) {
            spare[i] = column[index(i)];
          }
        });
    System.arraycopy(spare, 0, column, 0, size);
  }

  void arrange(int[] column) {
    inBlocks(
        (row, from, count) -> {
          for (int i = from; i < from + count; i++) {
            spare[i] = column[index(i)];
          }
        });
    for (int i = 0; i < size; i++) {
      column[i] = (int) spare[i];
    }
  }

  /** Arranges every {@code stride}-th number from {@code first} on. */
  void arrange(double[] column, int first, int stride) {
    inBlocks(
        (row, from, count) -> {
          for (int i = from; i < from + count; i++) {
            spare[i] = Double.doubleToRawLongBits(column[first + index(i) * stride]);
          }
        });
    for (int i = 0; i < size; i++) {
      column[first + i * stride] = Double.longBitsToDouble(spare[i]);
    }
  }
}
