package org.overlapsave.internal.opencl.screen;

import java.util.List;
import org.overlapsave.internal.device.Memory;

/**
 * The marks of one launch, as screen_marks.cl lays them out.
 *
 * @param pairs the pairs of an exact bundle and a filter that could be marked
 * @param capacity the most marks that the list holds
 */
record Marks(Memory tally, Memory list, long pairs, int capacity) {
  /**
   * {@return the values for a kernel's parameters {@code tally}, {@code list} and {@code capacity}}
   */
  List<Object> arguments() {
    return List.of(tally, list, capacity);
  }
}
