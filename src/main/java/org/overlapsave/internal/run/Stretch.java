package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.DoubleAccumulator;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A stretch of the signal on the device: {@code length} samples from {@code start} on. */
record Stretch(Memory memory, long start, int length, double peak) {

  /** Gives the lane what {@code count} samples of the full convolution depend on. */
  static Stretch load(Lane lane, Signal signal, Operation job, long first, int count) {
    if (signal instanceof Signal.Resident resident) {
      return new Stretch(resident.memory(), 0, (int) resident.length(), resident.peak());
    }
    int reach = job.post().reach();
    long start = Math.max(0, first + reach - job.memory());
    int length = (int) (Math.min(signal.length(), first + count + reach) - start);
    Memory memory = lane.signal(length * job.signal().bytes());
    double peak = send(lane, (Signal.Host) signal, start, length, job.signal(), memory, 0);
    return new Stretch(memory, start, length, peak);
  }

  /** Checks samples, starts their copy to the device as {@code type}, and returns their peak. */
  static double send(
      Lane lane,
      Signal.Host signal,
      long start,
      int length,
      SampleType type,
      Memory to,
      long offsetBytes) {
    int bytes = length * type.bytes();
    ByteBuffer pinned = signal.type() == type ? signal.pinned() : null;
    if (pinned != null) {
      lane.queue().write(pinned.slice((int) start * type.bytes(), bytes), to, offsetBytes);
      return scan(signal, start, length, null);
    }
    ByteBuffer staged = lane.upload(bytes);
    double peak = scan(signal, start, length, Samples.of(type, staged));
    lane.queue().write(staged, to, offsetBytes);
    return peak;
  }

  /** Each block is copied while its scan has it in the cache. */
  private static double scan(Signal.Host signal, long start, int length, @Nullable Samples copy) {
    DoubleAccumulator peak = new DoubleAccumulator(Math::max, 0);
    Blocks.forEach(
        signal.type(),
        1,
        length,
        (row, from, count) -> {
          Samples samples = signal.view().at(start + from, count);
          peak.accumulate(Scan.peak(samples, "the signal", start + from));
          if (copy != null) {
            samples.copyTo(copy.slice(from, count));
          }
        });
    return peak.get();
  }
}
