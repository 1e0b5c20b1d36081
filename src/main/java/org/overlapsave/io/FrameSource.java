package org.overlapsave.io;

import java.io.IOException;
import java.util.List;
import org.overlapsave.model.Samples;

/** Rows that are read together, from their start to their end. */
@FunctionalInterface
public interface FrameSource {
  /**
   * Fills the start of each row, which is an array, with as many of the next samples as are at
   * hand.
   *
   * @return their number, which is 0 only at the end
   */
  int read(List<Samples> rows) throws IOException;
}
