package org.overlapsave.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.overlapsave.FilterBank;
import org.overlapsave.Hit;
import org.overlapsave.Search;

/** Searches arrays that are like an earlier one but for their addresses. */
public final class RepeatedSearch {
  private final FilterBank bank;
  private final ArrayRows signal;
  private final Search search;
  private final HitRecords packer;
  private final ArrayRows records;
  private final ByteBuffer count;
  private List<Hit> surplus = List.of();

  /**
   * {@code records} is Python's room for a few hits, as {@link HitRecords#write} takes it, and
   * {@code count} its room for an integer.
   */
  public RepeatedSearch(
      FilterBank bank,
      ArrayRows signal,
      Search search,
      HitRecords packer,
      ArrayRows records,
      ByteBuffer count) {
    this.bank = bank;
    this.signal = signal;
    this.search = search;
    this.packer = packer;
    this.records = records;
    this.count = count.order(ByteOrder.nativeOrder());
  }

  /**
   * Sets the count of hits, which are in the records if they fit, or else wait for {@link
   * #takeSurplus}. It is -1, with nothing done, if the array cannot be used at this address.
   */
  public synchronized void run(long address) {
    ArrayRows from = signal.movedTo(address);
    if (from == null) {
      count.putInt(0, -1);
      return;
    }
    List<Hit> hits = bank.detect(from, search);
    if (hits.size() <= records.channels()) {
      packer.write(hits, records);
    } else {
      surplus = hits;
    }
    count.putInt(0, hits.size());
  }

  public synchronized List<Hit> takeSurplus() {
    List<Hit> hits = surplus;
    surplus = List.of();
    return hits;
  }
}
