package org.overlapsave.internal.host;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import org.overlapsave.model.ChannelSource;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.Samples;

/**
 * A source or a sink that shows its memory, so that a call needs no copy of it. Whoever makes one
 * sees to it that a call's output does not overlap its signal.
 */
public interface InPlaceRows extends ChannelSource, OutputSink {
  /** {@return a view of a stretch of a row} */
  Samples at(int row, long position, int count);

  @Override
  default void read(int row, long position, Samples into) {
    at(row, position, into.length()).copyTo(into);
  }

  @Override
  default void write(int row, long position, Samples samples) {
    samples.copyTo(at(row, position, samples.length()));
  }

  /** {@return a view of each whole row, for a stream} */
  default List<Samples> list() {
    return new RowList(this);
  }

  /** The rows as a list, which still tells that they overlap no signal. */
  final class RowList extends AbstractList<Samples> {
    private final InPlaceRows rows;

    private RowList(InPlaceRows rows) {
      this.rows = rows;
    }

    @Override
    public Samples get(int row) {
      return rows.at(Objects.checkIndex(row, size()), 0, Math.toIntExact(rows.length()));
    }

    @Override
    public int size() {
      return rows.channels();
    }
  }
}
