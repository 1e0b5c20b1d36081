package org.overlapsave;

import java.util.Set;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.run.Pipeline;
import org.overlapsave.internal.run.Scan;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Target;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Memory on the device, for a signal that is used many times or output that is not all needed on
 * the host. It must fit the device's largest buffer, and a row holds at most 2^30 samples. Writing
 * a NaN or an infinity to it is refused.
 */
public final class DeviceBuffer extends SampleBuffer {
  private static final int LONGEST = 1 << 30;

  private final Plane plane;

  /** The peak of the first row, or NaN if that has changed since it was measured. */
  private volatile double peak;

  DeviceBuffer(Pipeline pipeline, Set<SampleBuffer> owner, SampleType type, int rows, int length) {
    super(pipeline, owner, type, rows, length);
    DeviceInfo info = pipeline.device().info();
    long pitch = Plan.aligned(length);
    long samples = rows * pitch;
    if (length > LONGEST || samples > info.largestBufferBytes() / type.bytes()) {
      throw new InputException(
          "%d rows of %d %s samples do not fit a buffer on %s, which holds %d bytes in rows of up"
              + " to %d samples; keep them on the host",
          rows, length, type.label(), info.name(), info.largestBufferBytes(), LONGEST);
    }
    plane = new Plane(pipeline.device().allocate(samples * type.bytes()), type, 0, pitch);
    try {
      pipeline.write(
          new Signal.Host(type, samples, (at, count) -> Samples.allocate(type, count), null),
          plane);
    } catch (RuntimeException e) {
      free();
      throw e;
    }
  }

  @Override
  void copyIn(int row, int position, Samples from) {
    // Checked as a whole first, so that a refusal leaves the row as it was.
    double written = Scan.peak(from, "the signal", position);
    peak = Double.NaN;
    pipeline.write(Signal.of(from), plane.from(row, position));
    if (row == 0 && from.length() == length()) {
      peak = written;
    }
  }

  @Override
  void copyOut(int row, int position, Samples into) {
    pipeline.read(plane.from(row, position), into);
  }

  @Override
  Signal signal() {
    double known = peak;
    if (Double.isNaN(known)) {
      known = pipeline.peak(plane, length());
      peak = known;
    }
    if (!Double.isFinite(known)) {
      throw new InputException("the signal holds the infinities of a call that overflowed");
    }
    return new Signal.Resident(type(), length(), plane.memory(), known);
  }

  @Override
  Target target() {
    peak = Double.NaN;
    return new Target.Resident(plane);
  }

  @Override
  void free() {
    plane.memory().close();
  }
}
