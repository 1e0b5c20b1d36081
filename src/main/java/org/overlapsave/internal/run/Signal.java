package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/** Where a run's signal is. */
public sealed interface Signal {
  SampleType type();

  long length();

  static Host of(Samples samples) {
    return of(samples, null);
  }

  /** {@code pinned}, if given, is the memory of the samples. */
  static Host of(Samples samples, @Nullable ByteBuffer pinned) {
    return new Host(
        samples.type(), samples.length(), (at, count) -> samples.slice((int) at, count), pinned);
  }

  /** The source fills arrays, never native memory, so nothing that it keeps can dangle. */
  static Host of(SignalSource source, Executor callbacks) {
    SampleType type = source.type();
    ThreadArrays arrays = new ThreadArrays();
    View view =
        (position, count) -> {
          Samples block = arrays.borrow(type, count);
          callbacks.execute(() -> source.read(position, block));
          return block;
        };
    return new Host(type, source.length(), view, null);
  }

  /** Shows a short stretch of a signal. Threads call it at once. */
  @FunctionalInterface
  interface View {
    Samples at(long position, int count);
  }

  /** On the host. If it is pinned, the device reads it where it lies. */
  record Host(SampleType type, long length, View view, @Nullable ByteBuffer pinned)
      implements Signal {}

  /** On the device, and known to be finite. */
  record Resident(SampleType type, long length, Memory memory, double peak) implements Signal {}
}
