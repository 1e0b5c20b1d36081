package org.overlapsave.internal.opencl;

import java.util.Locale;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;

/**
 * How a kernel lays out transforms in a work-group: one line of a settings file.
 *
 * @param length the points in a transform
 * @param values the values that a work-item holds, which is also the radix
 * @param segments transforms side by side in a work-group
 * @param buffers areas of local memory that a transform takes turns between
 * @param prefetch values of a spectrum that are loaded ahead of their turn
 * @param resident work-groups that a compute unit should hold at once
 * @param stagger whether half of the warps run late, where the kernel allows it
 * @param picoseconds the busy device's time for each point of a transform, memory aside
 * @param lanes transforms side by side in a work-item's vectors; a setting of the whole device
 */
record Layout(
    int length,
    int values,
    int segments,
    int buffers,
    int prefetch,
    int resident,
    boolean stagger,
    double picoseconds,
    int lanes) {

  private static final int WARP = 32;
  private static final int MOST_PASSES = 5;

  /** Reads what {@link #text} writes. */
  static Layout parse(int length, String text) {
    String[] parts = text.strip().split("\\s+", -1);
    if (parts.length != 7) {
      throw new IllegalArgumentException("'" + text + "' is not seven numbers");
    }
    return new Layout(
        length,
        Integer.parseInt(parts[0]),
        Integer.parseInt(parts[1]),
        Integer.parseInt(parts[2]),
        Integer.parseInt(parts[3]),
        Integer.parseInt(parts[4]),
        Integer.parseInt(parts[5]) != 0,
        Double.parseDouble(parts[6]),
        1);
  }

  String text() {
    return String.format(
        Locale.ROOT,
        "%d %d %d %d %d %d %.3f",
        values,
        segments,
        buffers,
        prefetch,
        resident,
        stagger ? 1 : 0,
        picoseconds);
  }

  /** {@return whether lib/fft.cl can be built this way} */
  boolean valid() {
    return (values == 8 || values == 16 || values == 32)
        && length <= Plan.LONGEST_LOCAL
        && values * values <= length
        && passes() <= MOST_PASSES
        && Integer.bitCount(segments) == 1
        && (buffers == 1 || buffers == 2)
        && prefetch % 2 == 0
        && prefetch >= 0
        && prefetch <= values
        && resident >= 1
        && groupSize() >= WARP
        && picoseconds > 0
        && (!stagger || (buffers == 2 && passes() == 3 && length / values >= 2 * WARP));
  }

  Layout timed(double measured) {
    return new Layout(
        length, values, segments, buffers, prefetch, resident, stagger, measured, lanes);
  }

  Layout changed(
      int values, int segments, int buffers, int prefetch, int resident, boolean stagger) {
    return new Layout(
        length, values, segments, buffers, prefetch, resident, stagger, picoseconds, lanes);
  }

  Layout withLanes(int width) {
    return new Layout(
        length, values, segments, buffers, prefetch, resident, stagger, picoseconds, width);
  }

  /** {@return the transforms that a work-group does side by side} */
  int tile() {
    return segments * lanes;
  }

  int passes() {
    return (int) Plan.ceilDiv(Build.log2(length), Build.log2(values));
  }

  int groupSize() {
    return length / values * segments;
  }

  long localBytes(Precision precision) {
    return 2L * precision.bytes() * (length + length / values) * tile() * buffers;
  }

  long tiles(long transforms) {
    return Plan.ceilDiv(transforms, tile());
  }
}
