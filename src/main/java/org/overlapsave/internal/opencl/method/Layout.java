package org.overlapsave.internal.opencl.method;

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
public record Layout(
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
  public static Layout parse(int length, String text) {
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

  public String text() {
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
  public boolean valid() {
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

  public Layout timed(double measured) {
    return new Layout(
        length, values, segments, buffers, prefetch, resident, stagger, measured, lanes);
  }

  public Layout changed(
      int values, int segments, int buffers, int prefetch, int resident, boolean stagger) {
    return new Layout(
        length, values, segments, buffers, prefetch, resident, stagger, picoseconds, lanes);
  }

  /** {@return this with one buffer, then fewer work-groups, if a compute unit needs that} */
  Layout within(long unitBytes, Precision precision) {
    if (resident * localBytes(precision) <= unitBytes) {
      return this;
    }
    long groups = unitBytes * buffers / localBytes(precision);
    return changed(
        values, segments, 1, prefetch, (int) Math.max(1, Math.min(resident, groups)), false);
  }

  public Layout withLanes(int width) {
    return new Layout(
        length, values, segments, buffers, prefetch, resident, stagger, picoseconds, width);
  }

  /** {@return the transforms that a work-group does side by side} */
  public int batch() {
    return segments * lanes;
  }

  public int passes() {
    return (int) Plan.ceilDiv(Build.log2(length), Build.log2(values));
  }

  public int groupSize() {
    return length / values * segments;
  }

  public long localBytes(Precision precision) {
    return 2L * precision.bytes() * (length + length / values) * batch() * buffers;
  }

  public long batches(long transforms) {
    return Plan.ceilDiv(transforms, batch());
  }

  /** Starts the build of a kernel that transforms in local memory. */
  public Build build(String kernel, Precision precision) {
    return Build.of(kernel, precision, lanes)
        .with("LOG_N", Build.log2(length))
        .with("LOG_E", Build.log2(values))
        .with("SEGMENTS", segments)
        .with("BUFFERS", buffers)
        .with("PREFETCH", prefetch)
        .with("STAGGER", stagger);
  }
}
