package org.overlapsave.internal.plan;

import java.nio.IntBuffer;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.overlapsave.internal.scale.Scaling;
import org.overlapsave.model.Precision;
import org.overlapsave.model.Samples;

/**
 * Some of a bank's filters, padded with zeros to one length so that one launch can run them. Zeros
 * in front of a filter delay its output, which brings the first output samples of all into line.
 *
 * <p>Its rows are its filters at each shift. In a paired bank the filters follow each other, each
 * belongs to the channel of its number, and a channel's rows are its shifts alone.
 */
public final class Group {
  private final Bank bank;
  private final IntBuffer filters;
  private final int lead;
  private final int length;
  private final int shortest;
  private final int longest;
  private final boolean scattered;

  /** {@code filters} lists the members by their numbers in the bank. */
  Group(Bank bank, IntBuffer filters) {
    this.bank = bank;
    this.filters = filters;
    Framing framing = bank.options().framing();
    IntSummaryStatistics lengths = lengths().summaryStatistics();
    this.shortest = lengths.getMin();
    this.longest = lengths.getMax();
    this.lead = lengths().map(framing::lead).max().orElseThrow();
    this.length = lead + lengths().map(taps -> taps - framing.lead(taps)).max().orElseThrow();
    this.scattered =
        IntStream.range(0, filters.limit()).anyMatch(i -> filters.get(i) != filters.get(0) + i);
  }

  private IntStream lengths() {
    return IntStream.range(0, filters.limit()).map(i -> bank.filters().length(filters.get(i)));
  }

  public Bank bank() {
    return bank;
  }

  /** {@return the taps of each padded filter} */
  public int length() {
    return length;
  }

  /** {@return whether its filters do not follow each other in the bank} */
  public boolean scattered() {
    return scattered;
  }

  /** {@return the number, in the full convolution, of the first output sample} */
  public long first(long signalLength) {
    Framing framing = bank.options().framing();
    return framing.first(longest, signalLength) + lead - framing.lead(longest);
  }

  /** {@return all of its output; a row may end sooner, where rows differ in length} */
  public Tile output(int channels, long signalLength) {
    long count =
        Math.max(
            bank.outputLength(shortest, signalLength), bank.outputLength(longest, signalLength));
    return bank.options().paired()
        ? new Tile(filters.get(0), filters.limit(), 0, bank.shifts(), 0, count)
        : Tile.of(channels, filters.limit() * bank.shifts(), count);
  }

  /** {@return the number in the bank of the filter that makes one of its rows} */
  public int filter(int channel, int row) {
    return bank.options().paired() ? channel : filters.get(row / bank.shifts());
  }

  /** {@return where one of its rows belongs in the bank's output} */
  public int outputRow(int channel, int row) {
    int own = bank.options().paired() ? 0 : filter(channel, row);
    return channel * bank.rowsPerChannel() + own * bank.shifts() + row % bank.shifts();
  }

  /** {@return the filters that a tile needs: its rows, for each channel if the bank is paired} */
  public FilterRows rows(Tile tile, Precision precision) {
    Scaling scaling = bank.scaling(precision);
    List<Frequency> shifts = bank.options().shifts();
    return new FilterRows() {
      @Override
      public int count() {
        return bank.options().paired() ? tile.channels() * tile.rows() : tile.rows();
      }

      @Override
      public Entry entry(int index) {
        int channel = tile.channel() + index / tile.rows();
        int row = tile.row() + index % tile.rows();
        int filter = filter(channel, row);
        return new Entry(
            outputRow(channel, row) % bank.rowsPerChannel(),
            filter,
            scaling.filterExponent(filter),
            shifts.isEmpty() ? Frequency.ZERO : shifts.get(row % shifts.size()));
      }

      @Override
      public void read(int index, Samples into) {
        fill(entry(index), into);
      }
    };
  }

  private void fill(FilterRows.Entry entry, Samples into) {
    Samples taps = bank.filters().taps(entry.number());
    int delay = lead - bank.options().framing().lead(taps.length());
    for (int k = 0; k < delay; k++) {
      into.set(k, 0, 0);
    }
    for (int k = delay + taps.length(); k < length; k++) {
      into.set(k, 0, 0);
    }
    if (entry.exponent() == 0 && entry.shift().equals(Frequency.ZERO)) {
      taps.copyTo(into.slice(delay, taps.length()));
      return;
    }
    double[] tap = new double[2];
    for (int k = 0; k < taps.length(); k++) {
      tap[0] = Math.scalb(taps.re(k), -entry.exponent());
      tap[1] = Math.scalb(taps.im(k), -entry.exponent());
      entry.shift().turnBack(tap, 0, -(delay + k));
      into.set(delay + k, tap[0], tap[1]);
    }
  }
}
