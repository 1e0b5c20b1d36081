package org.overlapsave.io;

import java.nio.ByteOrder;
import java.util.List;
import org.overlapsave.model.SampleType;

/**
 * Where and how a binary file holds its samples.
 *
 * @param offset the bytes before the first sample
 * @param fortran whether the first index varies fastest
 */
record Layout(long offset, Element element, ByteOrder order, List<Long> shape, boolean fortran) {

  /** {@return little-endian samples in C order} */
  static Layout plain(long offset, SampleType type, List<Long> shape) {
    return new Layout(offset, Element.of(type), ByteOrder.LITTLE_ENDIAN, shape, false);
  }

  long samples() {
    return shape.stream().reduce(1L, Math::multiplyExact);
  }

  long rowLength() {
    return shape.get(shape.size() - 1);
  }

  /** {@return the size of the whole file} */
  long bytes() {
    return Math.addExact(offset, Math.multiplyExact(samples(), element.bytes));
  }
}
