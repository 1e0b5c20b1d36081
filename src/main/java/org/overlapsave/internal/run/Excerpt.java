package org.overlapsave.internal.run;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.scale.Loudness;
import org.overlapsave.model.Samples;

/**
 * Some channels of a signal on the host: {@code length} samples from {@code start} on. A copy of it
 * has those rows one after the other.
 */
record Excerpt(Signal.Host signal, int channel, int channels, long start, int length) {
  long bytes() {
    return (long) channels * length * signal.type().bytes();
  }

  /** {@return the loudness} It throws for the first sample that is not finite. */
  Loudness scan() {
    return signal.type().integer() ? Loudness.INTEGERS : scan(null);
  }

  /** As {@link #scan()}, with each block scanned while its copy has it in the cache. */
  Loudness scan(@Nullable Samples copy) {
    AtomicReference<Loudness> loudness = new AtomicReference<>(Loudness.SILENCE);
    forEach(
        (row, from, count) -> {
          Loudness own = signal.scan(block(row, from, count, copy), channel + row, start + from);
          Loudness known = Objects.requireNonNull(loudness.get());
          if (!own.and(known).equals(known)) {
            loudness.accumulateAndGet(own, Loudness::and);
          }
        });
    return Objects.requireNonNull(loudness.get());
  }

  /** {@return the excerpt as the copy shows it, so that its source is not asked a second time} */
  Excerpt copyTo(Samples copy) {
    forEach((row, from, count) -> block(row, from, count, copy));
    Signal.View view = (at, position, count) -> part(copy, at - channel, position - start, count);
    return new Excerpt(signal.through(view), channel, channels, start, length);
  }

  private void forEach(Blocks.Block visit) {
    Blocks.forEach(signal.type().bytes(), channels, length, visit);
  }

  private Samples block(int row, int from, int count, @Nullable Samples copy) {
    Samples samples = signal.view().at(channel + row, start + from, count);
    if (copy != null) {
      samples.copyTo(part(copy, row, from, count));
    }
    return samples;
  }

  private Samples part(Samples copy, int row, long from, int count) {
    return copy.slice(row * length + (int) from, count);
  }
}
