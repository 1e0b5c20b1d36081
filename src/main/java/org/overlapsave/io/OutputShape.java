package org.overlapsave.io;

import java.util.List;
import java.util.OptionalLong;
import org.overlapsave.model.SampleType;

/**
 * What goes into an output.
 *
 * @param rowAxes the sizes of the axes that count rows: none for one row with no axis
 * @param length the samples in each row, unless only the end of a pipe will tell
 */
public record OutputShape(
    SampleType type, List<Long> rowAxes, OptionalLong length, Recording recording) {

  /** Rows of a known length, with no sample rate. */
  public OutputShape(SampleType type, List<Long> rowAxes, long length) {
    this(type, rowAxes, OptionalLong.of(length), Recording.UNKNOWN);
  }

  public int rows() {
    return Math.toIntExact(rowAxes.stream().reduce(1L, Math::multiplyExact));
  }
}
