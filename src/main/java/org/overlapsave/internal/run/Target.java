package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Executor;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.Samples;

/** Where a run's output goes. */
public sealed interface Target {

  static Target of(List<Samples> rows) {
    Samples[] indexed = rows.toArray(Samples[]::new);
    return new Host(
        (filter, position, samples) ->
            samples.copyTo(indexed[filter].slice((int) position, samples.length())));
  }

  /** The sink sees arrays, never native memory, so nothing that it keeps can dangle. */
  static Target of(OutputSink sink, Executor callbacks) {
    ThreadArrays arrays = new ThreadArrays();
    return new Host(
        (filter, position, samples) -> {
          Samples block = arrays.borrow(samples.type(), samples.length());
          samples.copyTo(block);
          callbacks.execute(() -> sink.write(filter, position, block));
        });
  }

  /** To the host, through a lane's pinned buffer. */
  record Host(OutputSink sink) implements Target {}

  /** Straight to pinned memory, where each block holds {@code height} rows, {@code pitch} apart. */
  record Direct(List<ByteBuffer> blocks, int height, int pitch) implements Target {}

  /** To the device. */
  record Resident(Plane plane) implements Target {}
}
