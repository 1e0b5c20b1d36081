package org.overlapsave.internal.opencl;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Owns a queue's list of hits and its thresholds, laid out as lib/hits.cl describes. */
final class HitBuffer implements AutoCloseable {
  /** The size of the head, and of each hit. */
  private static final int ENTRY = 16;

  /** This many come back together with the count; a longer list takes a second read. */
  private static final int EAGER_HITS = 2047;

  private final Device device;
  private final Commands commands;
  private final Scratch list;
  private final Scratch thresholds;
  private @Nullable Pinned pinned;
  private double[] uploaded = {};
  private Precision uploadedPrecision = Precision.SINGLE;

  HitBuffer(Device device, Commands commands) {
    this.device = device;
    this.commands = commands;
    this.list = new Scratch(device);
    this.thresholds = new Scratch(device);
  }

  Supplier<Found> collect(
      Precision precision, double[] levels, int capacity, Consumer<Output> kernels) {
    Memory hits = list.atLeast(ENTRY * (capacity + 1L));
    if (pinned == null) {
      pinned = device.pin(ENTRY * (EAGER_HITS + 2));
    }
    // The last entry of the pinned memory is the empty head, on its way to the device.
    ByteBuffer start = pinned.bytes();
    int head = start.capacity() - ENTRY;
    start.putInt(head, 0).putInt(head + Integer.BYTES, capacity);
    commands.transfers().write(start.slice(head, ENTRY), hits, 0);
    kernels.accept(new Output.Detected(hits, upload(precision, levels), 0, 0));
    commands.transfers().read(hits, ENTRY * (Math.min(capacity, EAGER_HITS) + 1L), start);
    commands.flush();
    return () -> {
      commands.finish();
      long count = Integer.toUnsignedLong(start.getInt(0));
      int kept = (int) Math.min(count, capacity);
      ByteBuffer entries = start;
      if (kept > EAGER_HITS) {
        entries = Calls.direct(Math.multiplyExact(ENTRY, kept + 1));
        commands.transfers().read(hits, entries.capacity(), entries);
        commands.finish();
      }
      return decode(entries, kept, precision, count <= capacity);
    };
  }

  private Memory upload(Precision precision, double[] levels) {
    Memory memory = thresholds.atLeast((long) levels.length * Double.BYTES);
    if (precision != uploadedPrecision || !Arrays.equals(levels, uploaded)) {
      ByteBuffer host = Calls.direct(levels.length * precision.bytes());
      Samples.real(levels).copyTo(Samples.of(SampleType.of(precision, false), host));
      commands.transfers().write(host, memory, 0);
      uploaded = levels.clone();
      uploadedPrecision = precision;
    }
    return memory;
  }

  private static Found decode(ByteBuffer entries, int count, Precision precision, boolean all) {
    Found found = new Found(new int[count], new int[count], new double[count], all);
    for (int i = 0; i < count; i++) {
      int at = ENTRY * (i + 1);
      found.filters()[i] = entries.getInt(at);
      found.samples()[i] = entries.getInt(at + Integer.BYTES);
      int value = at + 2 * Integer.BYTES;
      found.values()[i] =
          precision == Precision.SINGLE ? entries.getFloat(value) : entries.getDouble(value);
    }
    return found;
  }

  @Override
  public void close() {
    try (list;
        thresholds) {
      if (pinned != null) {
        pinned.close();
      }
    }
  }
}
