package org.overlapsave.python;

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
  private List<Hit> surplus = List.of();

  /** {@code records} is Python's room for a few hits, as {@link HitRecords#write} takes it. */
  public RepeatedSearch(
      FilterBank bank, ArrayRows signal, Search search, HitRecords packer, ArrayRows records) {
    this.bank = bank;
    this.signal = signal;
    this.search = search;
    this.packer = packer;
    this.records = records;
  }

  /**
   * {@return the number of hits, or -1 if the array cannot be used at this address} The hits are in
   * the records if they fit, and otherwise wait for {@link #takeSurplus}.
   */
  public synchronized int run(long address) {
    ArrayRows from = signal.movedTo(address);
    if (from == null) {
      return -1;
    }
    List<Hit> hits = bank.detect(from, search);
    if (hits.size() <= records.channels()) {
      packer.write(hits, records);
    } else {
      surplus = hits;
    }
    return hits.size();
  }

  public synchronized List<Hit> takeSurplus() {
    List<Hit> hits = surplus;
    surplus = List.of();
    return hits;
  }
}
