package org.overlapsave;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.plan.Bank;

/**
 * The result of a search, sorted by channel, harmonics, filter, shift and sample. It cannot be
 * changed, and holds its hits in primitive arrays, so millions of them are cheap.
 */
public final class Hits extends AbstractList<Hit> implements RandomAccess {
  private final HitList hits;
  private final int rowsPerChannel;
  private final int filterCount;
  private final double[] shifts;
  private final List<Integer> counts;

  /**
   * {@code shifts} has a frequency for each of a filter's rows. Each channel has its rows once for
   * each count of harmonics.
   */
  Hits(HitList hits, Bank bank, double[] shifts, List<Integer> counts) {
    this.counts = counts;
    this.hits = hits;
    this.rowsPerChannel = bank.rowsPerChannel();
    this.filterCount = bank.filters().count();
    this.shifts = shifts;
  }

  /** {@return each hit's channel, in a new array} */
  public int[] channels() {
    return IntStream.range(0, size()).map(this::channel).toArray();
  }

  /** {@return each hit's count of harmonics, in a new array} */
  public int[] harmonics() {
    return IntStream.range(0, size()).map(this::count).toArray();
  }

  /** {@return each hit's filter, in a new array} */
  public int[] filters() {
    return IntStream.range(0, size()).map(this::filter).toArray();
  }

  /** {@return each hit's shift, in a new array} */
  public double[] shifts() {
    return column(this::shift);
  }

  /** {@return each hit's sample, in a new array} */
  public long[] samples() {
    return IntStream.range(0, size()).mapToLong(hits::sample).toArray();
  }

  /** {@return each hit's value, in a new array} */
  public double[] values() {
    return column(hits::statistic);
  }

  /** {@return the real part of each hit's convolved sample, in a new array} */
  public double[] re() {
    return column(hits::re);
  }

  /** {@return the imaginary part of each hit's convolved sample, in a new array} */
  public double[] im() {
    return column(hits::im);
  }

  private double[] column(IntToDoubleFunction cell) {
    return IntStream.range(0, size()).mapToDouble(cell).toArray();
  }

  private int channel(int index) {
    return hits.row(index) / rowsPerChannel / counts.size();
  }

  private int count(int index) {
    return counts.get(hits.row(index) / rowsPerChannel % counts.size());
  }

  private int filter(int index) {
    return hits.row(index) / shifts.length % filterCount;
  }

  private double shift(int index) {
    return shifts[hits.row(index) % shifts.length];
  }

  @Override
  public int size() {
    return hits.size();
  }

  @Override
  public Hit get(int index) {
    Objects.checkIndex(index, size());
    return new Hit(
        channel(index),
        count(index),
        filter(index),
        shift(index),
        hits.sample(index),
        hits.statistic(index),
        hits.re(index),
        hits.im(index));
  }
}
