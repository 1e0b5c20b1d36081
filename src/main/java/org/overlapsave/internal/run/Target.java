package org.overlapsave.internal.run;

import java.util.List;
import java.util.concurrent.Executor;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.host.InPlaceRows;
import org.overlapsave.internal.host.ThreadArrays;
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

  /** To the host, through a slot's pinned buffer. */
  record Host(OutputSink sink) implements Target {}

  /** Straight to the user's pinned memory. */
  record Direct(PinnedRows rows) implements Target {}

  /** To the device. */
  record Resident(Plane plane) implements Target {}
}
