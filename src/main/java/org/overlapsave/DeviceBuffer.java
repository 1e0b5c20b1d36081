package org.overlapsave;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Target;
import org.overlapsave.internal.scale.Loudness;
import org.overlapsave.internal.scale.Scan;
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
  private final Plane plane;

  /** Its loudness, or null if it has changed since that was measured. */
  private volatile @Nullable Loudness loudness = Loudness.SILENCE;

  DeviceBuffer(FilterBank bank, Allocation allocation, SampleType type, int rows, int length) {
    super(bank, allocation, type, rows, length);
    DeviceInfo info = bank.device();
    long pitch = Plan.aligned(length);
    long samples = rows * pitch;
    if (length > Tiler.MOST_INDICES || samples > info.largestBufferBytes() / type.bytes()) {
      throw new InputException(
          "%d rows of %d %s samples do not fit a buffer on %s, which holds %d bytes in rows of up"
              + " to %d samples; keep them on the host",
          rows, length, type.label(), info.name(), info.largestBufferBytes(), Tiler.MOST_INDICES);
    }
    Memory memory = bank.engine.device().allocate(samples * type.bytes());
    allocation.add(memory::close);
    plane = new Plane(memory, type, 0, pitch);
    Signal.View zeros = (channel, at, count) -> Samples.allocate(type, count);
    bank.engine.write(new Signal.Host(type, 1, samples, zeros, null, null), plane);
  }

  @Override
  void copyIn(int row, int position, Samples from) {
    // Checked as a whole first, so that a refusal leaves the row as it was.
    Loudness written = Scan.loudness(from, rows() == 1 ? -1 : row, position);
    loudness = null;
    bank.run(() -> bank.engine.write(Signal.of(List.of(from)), plane.from(row, position)));
    if (rows() == 1 && from.length() == length()) {
      loudness = written;
    }
  }

  @Override
  void copyOut(int row, int position, Samples into) {
    bank.run(() -> bank.engine.read(plane.from(row, position), into));
  }

  @Override
  Signal signal() {
    Loudness known = loudness;
    if (known == null) {
      known = bank.call(() -> bank.engine.loudness(plane, rows(), length()));
      loudness = known;
    }
    if (!Double.isFinite(known.most())) {
      throw new InputException(
          "the signal holds a NaN or an infinity, which an earlier call left in it");
    }
    return new Signal.Resident(plane, rows(), length(), known);
  }

  @Override
  Target target() {
    loudness = null;
    return new Target.Resident(plane);
  }
}
