package org.overlapsave.internal.device;

import org.overlapsave.internal.plan.Plan;

/** Sorts indices by their keys. Each index rides in the low bits of its key, so one array moves. */
final class RadixSort {
  private RadixSort() {}

  /** {@return the indices of keys of 0 or more, from the least key to the largest} */
  static int[] order(long[] keys) {
    long all = 0;
    int[] order = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      all |= keys[i];
      order[i] = i;
    }
    int indexBits = bits(keys.length);
    int room = Long.SIZE - indexBits;
    long[] words = new long[keys.length];
    // Keys that are too long to share a word are sorted by their low bits first.
    for (int low = 0; low < bits(all); low += room) {
      for (int i = 0; i < words.length; i++) {
        words[i] = keys[order[i]] >>> low << indexBits | order[i];
      }
      words = sorted(words, indexBits, Math.min(room, bits(all) - low));
      for (int i = 0; i < words.length; i++) {
        order[i] = (int) (words[i] & ((1L << indexBits) - 1));
      }
    }
    return order;
  }

  private static int bits(long number) {
    return Long.SIZE - Long.numberOfLeadingZeros(number);
  }

  /** A stable sort by {@code bits} bits from {@code low} on, above which all words agree. */
  private static long[] sorted(long[] unsorted, int low, int bits) {
    int digitBits = (int) Plan.ceilDiv(bits, Plan.ceilDiv(bits, unsorted.length < 2048 ? 8 : 11));
    long[] words = unsorted;
    long[] spare = new long[words.length];
    for (int shift = low; shift < low + bits; shift += digitBits) {
      spread(words, spare, shift, (1 << digitBits) - 1);
      long[] done = spare;
      spare = words;
      words = done;
    }
    return words;
  }

  private static void spread(long[] from, long[] to, int shift, int mask) {
    int[] next = new int[mask + 2];
    for (long word : from) {
      next[((int) (word >>> shift) & mask) + 1]++;
    }
    for (int digit = 1; digit < next.length; digit++) {
      next[digit] += next[digit - 1];
    }
    for (long word : from) {
      to[next[(int) (word >>> shift) & mask]++] = word;
    }
  }
}
