package org.overlapsave.internal.plan;

import java.util.List;
import java.util.function.IntFunction;
import org.overlapsave.model.Samples;

/** Filters of one length, as a device transforms them. Threads may read them at once. */
public interface FilterRows {
  /** What a device may keep of an {@link Entry}. */
  int ENTRY_BYTES = 32;

  /**
   * What kernels may need to know of a filter apart from its taps.
   *
   * @param row its row in a channel's output
   * @param number its number in the user's bank
   * @param exponent its taps have been divided by 2 to this power
   * @param shift its taps have been shifted by this frequency
   */
  record Entry(int row, int number, int exponent, Frequency shift) {}

  int count();

  /** Fills samples of the operation's filter length and precision. */
  void read(int index, Samples into);

  Entry entry(int index);

  /** {@return filters with the given entries} */
  static FilterRows of(List<Samples> filters, IntFunction<Entry> entries) {
    return new FilterRows() {
      @Override
      public int count() {
        return filters.size();
      }

      @Override
      public void read(int index, Samples into) {
        filters.get(index).copyTo(into);
      }

      @Override
      public Entry entry(int index) {
        return entries.apply(index);
      }
    };
  }
}
