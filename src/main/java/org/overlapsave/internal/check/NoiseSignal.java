package org.overlapsave.internal.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Noise of any length in little host memory. It repeats after a prime number of samples, which no
 * mistake in an index would match.
 */
final class NoiseSignal {
  private static final int PERIOD = 524_287;
  private static final long SEED = 2020;

  private final ByteBuffer bytes;
  private final Samples period;

  NoiseSignal(SampleType type) {
    bytes = ByteBuffer.allocateDirect(PERIOD * type.bytes()).order(ByteOrder.nativeOrder());
    period = Samples.of(type, bytes);
    Noise.fill(period, SEED);
  }

  SampleType type() {
    return period.type();
  }

  /** {@return the expected square of a sample's magnitude} */
  double power() {
    return type().parts() / 3.0;
  }

  /** Fills all of the memory, so that a kernel which reads past a signal's end meets noise. */
  void upload(Queue queue, Memory memory) {
    long length = memory.bytes() / type().bytes();
    for (long at = 0; at < length; at += PERIOD) {
      int count = (int) Math.min(PERIOD, length - at);
      queue.write(bytes, count, new Plane(memory, type(), at, count), 1, count);
    }
    queue.finish();
  }

  Samples slice(long from, int length) {
    Samples samples = Samples.allocate(type(), length);
    for (int done = 0; done < length; ) {
      int at = (int) ((from + done) % PERIOD);
      int count = Math.min(length - done, PERIOD - at);
      period.slice(at, count).copyTo(samples.slice(done, count));
      done += count;
    }
    return samples;
  }
}
