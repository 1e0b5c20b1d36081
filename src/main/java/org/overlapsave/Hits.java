package org.overlapsave;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.overlapsave.pipeline.HitList;

/**
 * The result of a search, sorted by filter, then sample. It cannot be changed, and holds its hits
 * in primitive arrays, so millions of them are cheap.
 */
public final class Hits extends AbstractList<Hit> implements RandomAccess {
  private final HitList hits;

  Hits(HitList hits) {
    this.hits = hits;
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
