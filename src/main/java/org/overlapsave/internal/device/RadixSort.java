package org.overlapsave.internal.device;

import java.lang.ref.SoftReference;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Tile;

/**
 * Sorts columns by a key for each index. An index rides in the low bits of its key, so one array
 * moves. A thread keeps its arrays for the next sort, since touching fresh memory takes longer than
 * sorting does. A long list is first dealt into buckets by its top digit, so that each core can
 * then sort whole buckets within its own cache.
 */
final class RadixSort {
  private static final ThreadLocal<SoftReference<RadixSort>> KEPT =
      ThreadLocal.withInitial(() -> new SoftReference<>(new RadixSort(0)));

  private static final int LEAST_PARALLEL = 1 << 15;
  private static final int BUCKET_BITS = 6;
  private static final int BUCKETS = 1 << BUCKET_BITS;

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
      int bits = Math.min(room, keyBits - low);
      if (size < LEAST_PARALLEL) {
        sort(0, size, bits);
      } else {
        int rest = Math.max(0, bits - BUCKET_BITS);
        int[] starts = deal(indexBits + rest);
        Parallel.forEach(BUCKETS, bucket -> sort(starts[bucket], starts[bucket + 1], rest));
      }
    }
  }

  /** {@return where each bucket starts, after a stable sort by the digit above a bit} */
  private int[] deal(int shift) {
    int parts = Math.min(Parallel.CORES, 4 * size / LEAST_PARALLEL);
    IntUnaryOperator start = part -> (int) ((long) size * part / parts);
    int[][] next = new int[parts][];
    Parallel.forEach(
        parts,
        part ->
            next[part] =
                count(words, start.applyAsInt(part), start.applyAsInt(part + 1), shift, BUCKETS));
    int[] starts = place(next, 0);
    long[] from = words;
    words = spare;
    spare = from;
    Parallel.forEach(
        parts,
        part ->
            move(
                from,
                start.applyAsInt(part),
                start.applyAsInt(part + 1),
                shift,
                next[part],
                words));
    return starts;
  }

  /**
   * Sorts a range of the words by the low bits of their keys, and keeps the order of equal ones.
   */
  private void sort(int start, int end, int bits) {
    if (bits == 0 || end - start < 2) {
      return;
    }
    int digitBits = (int) Tile.evenShare(bits, end - start < 4096 ? 8 : 11);
    long[] from = words;
    long[] to = spare;
    for (int shift = indexBits; shift < indexBits + bits; shift += digitBits) {
      int[] next = count(from, start, end, shift, 1 << digitBits);
      place(new int[][] {next}, start);
      move(from, start, end, shift, next, to);
      long[] emptied = from;
      from = to;
      to = emptied;
    }
    System.arraycopy(from, start, words, start, end - start);
  }

  private static int[] count(long[] from, int start, int end, int shift, int digits) {
    int[] counts = new int[digits];
    for (int i = start; i < end; i++) {
      counts[(int) (from[i] >>> shift) & (digits - 1)]++;
    }
    return counts;
  }

  /** Turns each part's counts into the places of its first words, and returns each digit's. */
  private static int[] place(int[][] counts, int first) {
    int[] starts = new int[counts[0].length + 1];
    starts[0] = first;
    for (int digit = 0; digit < counts[0].length; digit++) {
      int at = starts[digit];
      for (int[] part : counts) {
        int count = part[digit];
        part[digit] = at;
        at += count;
      }
      starts[digit + 1] = at;
    }
    return starts;
  }

  private static void move(long[] from, int start, int end, int shift, int[] next, long[] to) {
    for (int i = start; i < end; i++) {
      to[next[(int) (from[i] >>> shift) & (next.length - 1)]++] = from[i];
    }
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
    inBlocks((row, from, count) -> System.arraycopy(spare, from, column, from, count));
  }

  void arrange(int[] column) {
    inBlocks(
        (row, from, count) -> {
          for (int i = from; i < from + count; i++) {
            spare[i] = column[index(i)];
          }
        });
    inBlocks(
        (row, from, count) -> {
          for (int i = from; i < from + count; i++) {
            column[i] = (int) spare[i];
          }
        });
  }

  /** Arranges every {@code stride}-th number from {@code first} on. */
  void arrange(double[] column, int first, int stride) {
    inBlocks(
        (row, from, count) -> {
          for (int i = from; i < from + count; i++) {
            spare[i] = Double.doubleToRawLongBits(column[first + index(i) * stride]);
          }
        });
    inBlocks(
        (row, from, count) -> {
          for (int i = from; i < from + count; i++) {
            column[first + i * stride] = Double.longBitsToDouble(spare[i]);
          }
        });
  }
}
