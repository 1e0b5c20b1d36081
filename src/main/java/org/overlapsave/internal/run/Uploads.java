package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Loudness;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Sends a slot's signal to the device, and remembers what is there. So tiles that share a stretch
 * send it once, and a stream sends only its new samples, until they have filled the room after the
 * old ones.
 */
final class Uploads implements AutoCloseable {
  private static final int TRANSFER_BYTES = 16 << 20;

  /** From this size on, the loudness of pinned samples is measured on the device. */
  private static final int DEVICE_SCAN_BYTES = 4 << 20;

  /**
   * The device measures loudness in blocks of this many samples, or in longer ones if very many.
   */
  private static final int LOUDNESS_BLOCK = 4096;

  private static final int MOST_LOUDNESS_BLOCKS = 1 << 16;

  /** A stream gets room for new samples that is this many times its history, at most. */
  private static final int ROOM = 8;

  /** Moves some samples of a row. */
  @FunctionalInterface
  interface Transfer {
    void move(long at, int count);
  }

  private record Held(Object owner, int channel, int channels, Stretch stretch) {}

  private final Queue queue;
  private final long mostBytes;
  private final Scratch<Memory> memory;
  private final Scratch<Pinned> staging;
  private @Nullable Held held;

  Uploads(Device device, Queue queue, long mostBytes) {
    this.queue = queue;
    this.mostBytes = mostBytes;
    this.memory = Scratch.on(device, mostBytes);
    this.staging = Scratch.pinned(device, mostBytes);
  }

  static void inTransfers(long length, SampleType type, Transfer transfer) {
    int most = TRANSFER_BYTES / type.bytes();
    for (long at = 0; at < length; at += most) {
      transfer.move(at, (int) Math.min(most, length - at));
    }
  }

  /** {@return a stretch of a tile's channels that has the samples from start up to end} */
  Stretch load(Signal.Host signal, Tile tile, long start, long end, long history) {
    Object owner = signal.stream() == null ? signal : signal.stream();
    Held before = held;
    held = null;
    Stretch stretch =
        before != null && serves(before, owner, tile, start, end)
            ? before.stretch()
            : new Stretch(room(signal, tile, end - start, history), start, 0, Loudness.SILENCE);
    if (end > stretch.end()) {
      Plane after = stretch.plane().from(0, stretch.length());
      int count = (int) (end - stretch.end());
      Loudness sent = send(signal, tile.channel(), tile.channels(), stretch.end(), count, after);
      stretch =
          new Stretch(
              stretch.plane(),
              stretch.start(),
              stretch.length() + count,
              sent.and(stretch.loudness()));
    }
    held = new Held(owner, tile.channel(), tile.channels(), stretch);
    return stretch;
  }

  @SuppressWarnings("ReferenceEquality") // An equal signal of a later call may have new samples.
  private static boolean serves(Held held, Object owner, Tile tile, long start, long end) {
    Stretch stretch = held.stretch();
    return held.owner() == owner
        && held.channel() == tile.channel()
        && held.channels() == tile.channels()
        && start >= stretch.start()
        && start <= stretch.end()
        && end - stretch.start() <= stretch.plane().pitch();
  }

  /** Lets go of the user's signal at the end of a call. A stream's samples stay for its next. */
  void endCall() {
    if (held != null && held.owner() instanceof Signal) {
      held = null;
    }
  }

  private Plane room(Signal.Host signal, Tile tile, long length, long history) {
    long bytes = (long) signal.type().bytes() * tile.channels();
    long spare = signal.stream() == null ? 0 : Math.min(length, ROOM * history);
    long pitch = Math.max(length, Math.min(length + spare, mostBytes / bytes));
    return new Plane(memory.atLeast(pitch * bytes), signal.type(), 0, pitch);
  }

  /** Copies a whole signal of one channel to a plane's corner, and waits. */
  void write(Signal.Host from, Plane to) {
    inTransfers(
        from.length(),
        from.type(),
        (at, count) -> {
          send(from, 0, 1, at, count, to.from(0, at));
          queue.finish();
        });
  }

  /** Checks samples, starts their copy to the device, and returns their loudness. */
  private Loudness send(
      Signal.Host signal, int channel, int channels, long start, int count, Plane to) {
    PinnedRows pinned = signal.pinned();
    if (pinned != null) {
      pinned.forEach(
          channel,
          channels,
          start,
          (before, rows, corner) ->
              queue.write(corner, pinned.length(), to.from(before, 0), rows, count));
      // The device reads samples far faster than the host, but the host names one that is not
      // finite.
      boolean large = (long) channels * count * signal.type().bytes() >= DEVICE_SCAN_BYTES;
      Loudness measured = large ? loudness(to, channels, count) : null;
      return measured != null && Double.isFinite(measured.most())
          ? measured
          : scan(signal, channel, channels, start, count, null);
    }
    int bytes = channels * count * signal.type().bytes();
    ByteBuffer staged = staging.atLeast(bytes).bytes().limit(bytes);
    Loudness loudness =
        scan(signal, channel, channels, start, count, Samples.of(signal.type(), staged));
    queue.write(staged, count, to, channels, count);
    return loudness;
  }

  /** {@return the loudness of rows on the device} It waits for the queue. */
  Loudness loudness(Plane plane, int rows, int length) {
    if (plane.type().integer()) {
      return Loudness.INTEGERS;
    }
    long block = Math.max(LOUDNESS_BLOCK, (long) rows * length / MOST_LOUDNESS_BLOCKS);
    Stretches blocks = Stretches.blocks(length, (int) Math.min(length, block));
    return DoubleStream.of(queue.peaks(plane, rows, length, blocks))
        .mapToObj(Loudness::of)
        .reduce(Loudness.SILENCE, Loudness::and);
  }

  /** Each block is scanned while its copy has it in the cache. */
  static Loudness scan(
      Signal.Host signal,
      int channel,
      int channels,
      long start,
      int length,
      @Nullable Samples copy) {
    if (copy == null && signal.type().integer()) {
      return Loudness.INTEGERS;
    }
    AtomicReference<Loudness> loudness = new AtomicReference<>(Loudness.SILENCE);
    Blocks.forEach(
        signal.type().bytes(),
        channels,
        length,
        (row, from, count) -> {
          Samples samples = signal.view().at(channel + row, start + from, count);
          if (copy != null) {
            samples.copyTo(copy.slice(row * length + from, count));
          }
          Loudness own = signal.scan(samples, channel + row, start + from);
          Loudness known = Objects.requireNonNull(loudness.get());
          if (!own.and(known).equals(known)) {
            loudness.accumulateAndGet(own, Loudness::and);
          }
        });
    return Objects.requireNonNull(loudness.get());
  }

  @Override
  public void close() {
    try (memory) {
      staging.close();
    }
  }
}
