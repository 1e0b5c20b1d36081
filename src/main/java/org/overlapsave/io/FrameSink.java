package org.overlapsave.io;

import java.io.IOException;
import java.util.List;
import org.overlapsave.model.Samples;

/** Rows that are written together, from their start to their end. */
@FunctionalInterface
public interface FrameSink {
  /** Takes the first {@code count} samples of each row, which is an array. */
  void write(List<Samples> rows, int count) throws IOException;
}
