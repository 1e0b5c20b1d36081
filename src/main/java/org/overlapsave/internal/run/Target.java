package org.overlapsave.internal.run;

import java.util.List;
import java.util.concurrent.Executor;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.host.InPlaceRows;
import org.overlapsave.internal.host.NativeRows;
import org.overlapsave.internal.host.ThreadArrays;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.Samples;

/** Where stored output goes. */
public sealed interface Target {
  /** {@code rows} have quick access by index. */
  static Target of(List<Samples> rows) {
    return new Host(
        (row, position, samples) ->
            samples.copyTo(rows.get(row).slice((int) position, samples.length())));
  }

  /** The sink sees arrays, never native memory, so nothing that it keeps can dangle. */
  static Target of(OutputSink sink, Executor callbacks) {
    if (sink instanceof InPlaceRows) {
      return new Host(sink);
    }
    ThreadArrays arrays = new ThreadArrays();
    return new Host(
        (row, position, samples) -> {
          Samples block = arrays.borrow(samples.type(), samples.length());
          samples.copyTo(block);
          callbacks.execute(() -> sink.write(row, position, block));
        });
  }

  /** {@return the fastest way to the same place from a device} */
  default Target on(DeviceInfo device) {
    return this;
  }

  /** To the host, through a slot's pinned buffer. */
  record Host(OutputSink sink) implements Target {
    /** A driver copies a tile on one core. With more than these, a second copy on all is faster. */
    private static final int FEW_CORES = 4;

    /** A CPU needs no pinned memory, so it can leave out the copy from there. */
    @Override
    public Target on(DeviceInfo device) {
      boolean direct = device.kind() != DeviceInfo.Kind.GPU && device.computeUnits() <= FEW_CORES;
      return direct && sink instanceof NativeRows rows ? new Direct(rows) : this;
    }
  }

  /** Straight to the user's memory, which for a GPU is pinned. */
  record Direct(NativeRows rows) implements Target {}

  /** To the device. */
  record Resident(Plane plane) implements Target {}
}
