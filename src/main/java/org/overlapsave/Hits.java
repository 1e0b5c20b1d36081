package org.overlapsave;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.overlapsave.internal.run.HitList;

/**
 * The result of a search, sorted by filter, then sample. It cannot be changed, and holds its hits
 * in primitive arrays, so millions of them are cheap.
 */
public final class Hits extends AbstractList<Hit> implements RandomAccess {
  private final HitList hits;

  Hits(HitList hits) {
    this.hits = hits;
  }

  /** {@return each hit's filter, in a new array} */
  public int[] filters() {
    return IntStream.range(0, size()).map(hits::filter).toArray();
  }

  /** {@return each hit's sample, in a new array} */
  public long[] samples() {
    return IntStream.range(0, size()).mapToLong(hits::sample).toArray();
  }

  /** {@return each hit's value, in a new array} */
  public double[] values() {
    return IntStream.range(0, size()).mapToDouble(hits::value).toArray();
  }

  @Override
  public int size() {
    return hits.size();
  }

  @Override
  public Hit get(int index) {
    Objects.checkIndex(index, size());
    return new Hit(hits.filter(index), hits.sample(index), hits.value(index));
  }
}
