package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Loudness;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Sends a slot's signal to the device, and remembers what is there. So tiles that share a stretch
 * send it once, and a stream sends only its new samples, until they have filled the room after the
 * old ones.
 */
final class Uploads implements AutoCloseable {
  private static final int TRANSFER_BYTES = 16 << 20;

  /** From this size on, loudness may be measured on the device. */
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
  private final boolean gpu;
  private final long mostBytes;
  private final Scratch<Memory> memory;
  private final Scratch<Pinned> staging;
  private @Nullable Held held;

  Uploads(Device device, Queue queue, long mostBytes) {
    this.queue = queue;
    this.gpu = device.info().kind() == DeviceInfo.Kind.GPU;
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

  /** Starts to send the signal that a tile depends on, as far as the device lacks it. */
  Arrival load(Job job, Tile tile) {
    long length = job.signal().length();
    if (job.signal() instanceof Signal.Resident resident) {
      Plane plane = resident.plane().from(tile.channel(), 0);
      return new Arrival(() -> new Stretch(plane, 0, (int) length, resident.loudness()), false);
    }
    Operation operation = job.operation();
    Signal.Host host = (Signal.Host) job.signal();
    // With whole segments, a sample is rounded alike in any tile. A stream has too few for that.
    boolean whole = host.stream() == null;
    long before = whole ? job.plan().overlap() : operation.history();
    long after = whole ? Math.min(operation.decimation(), Plan.ALIGNMENT) - 1 : 0;
    long first = job.first(tile) + operation.reach();
    long end = Math.min(length, first + operation.extent(tile.count()) + after);
    return load(host, tile, Math.min(end, Math.max(0, first - before)), end, operation.history());
  }

  private Arrival load(Signal.Host signal, Tile tile, long start, long end, long history) {
    Object owner = signal.stream() == null ? signal : signal.stream();
    Held before = held;
    held = null;
    Stretch old =
        before != null && serves(before, owner, tile, start, end)
            ? before.stretch()
            : new Stretch(room(signal, tile, end - start, history), start, 0, Loudness.SILENCE);
    int count = (int) Math.max(0, end - old.end());
    Excerpt added = new Excerpt(signal, tile.channel(), tile.channels(), old.end(), count);
    boolean onDevice = measuresOnDevice(added);
    Supplier<Loudness> loudness =
        count == 0
            ? known(Loudness.SILENCE)
            : send(added, old.plane().from(0, old.length()), onDevice);
    return new Arrival(
        () -> {
          Stretch all = old.longer(count, loudness.get());
          held = new Held(owner, tile.channel(), tile.channels(), all);
          return all;
        },
        onDevice);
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

  /** Copies a whole signal of one channel to a plane's corner, unchecked, and waits. */
  void write(Signal.Host from, Plane to) {
    inTransfers(
        from.length(),
        from.type(),
        (at, count) -> {
          sendUnchecked(new Excerpt(from, 0, 1, at, count), to.from(0, at));
          queue.finish();
        });
  }

  /**
   * Starts a copy to the device through pinned memory, and returns the samples as they are there.
   */
  private Excerpt sendUnchecked(Excerpt samples, Plane to) {
    ByteBuffer staged = staged(samples);
    Excerpt copied = samples.copyTo(Samples.of(samples.signal().type(), staged));
    queue.write(staged, samples.length(), to, samples.channels(), samples.length());
    return copied;
  }

  private ByteBuffer staged(Excerpt samples) {
    return staging.atLeast(samples.bytes()).bytes().limit((int) samples.bytes());
  }

  /** A CPU is the host itself, so it does best to measure samples while a copy has them at hand. */
  private boolean measuresOnDevice(Excerpt samples) {
    Signal.Host signal = samples.signal();
    return (gpu || signal.pinned() != null)
        && !signal.type().integer()
        && samples.bytes() >= DEVICE_SCAN_BYTES;
  }

  /** Starts a copy to the device, and returns what waits for the loudness and refuses NaN. */
  private Supplier<Loudness> send(Excerpt samples, Plane to, boolean onDevice) {
    Signal.Host signal = samples.signal();
    PinnedRows pinned = signal.pinned();
    int count = samples.length();
    if (pinned != null) {
      pinned.forEach(
          samples.channel(),
          samples.channels(),
          samples.start(),
          (before, rows, corner) ->
              queue.write(corner, pinned.length(), to.from(before, 0), rows, count));
      return onDevice ? measure(samples, to) : known(samples.scan());
    }
    if (onDevice) {
      return measure(sendUnchecked(samples, to), to);
    }
    ByteBuffer staged = staged(samples);
    Loudness loudness = samples.scan(Samples.of(signal.type(), staged));
    queue.write(staged, count, to, samples.channels(), count);
    return known(loudness);
  }

  private static Supplier<Loudness> known(Loudness loudness) {
    return () -> loudness;
  }

  /**
   * The device reads samples far faster than the host, but the host names one that is not finite.
   */
  private Supplier<Loudness> measure(Excerpt samples, Plane sent) {
    Supplier<Loudness> measured = loudness(sent, samples.channels(), samples.length());
    return () -> {
      Loudness loudness = measured.get();
      return Double.isFinite(loudness.most()) ? loudness : samples.scan();
    };
  }

  /** Starts to measure rows on the device, and returns what waits for their loudness. */
  Supplier<Loudness> loudness(Plane plane, int rows, int length) {
    if (plane.type().integer()) {
      return known(Loudness.INTEGERS);
    }
    long block = Math.max(LOUDNESS_BLOCK, (long) rows * length / MOST_LOUDNESS_BLOCKS);
    Stretches blocks = Stretches.blocks(length, (int) Math.min(length, block));
    Supplier<double[]> peaks = queue.startPeaks(plane, rows, length, blocks);
    return () ->
        DoubleStream.of(peaks.get()).mapToObj(Loudness::of).reduce(Loudness.SILENCE, Loudness::and);
  }

  @Override
  public void close() {
    try (memory) {
      staging.close();
    }
  }
}
