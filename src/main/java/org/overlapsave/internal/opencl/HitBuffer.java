package org.overlapsave.internal.opencl;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.method.Output;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.scale.Scaling;
import org.overlapsave.internal.scale.Thresholds;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Owns a queue's list of hits and its thresholds, laid out as lib/hit_list.cl and lib/hits.cl
 * describe.
 */
final class HitBuffer implements AutoCloseable {
  private static final int HEAD_BYTES = 2 * Integer.BYTES;

  /** This many come back together with the count; a longer list takes a second read. */
  private static final int EAGER_HITS = 1500;

  private final Commands commands;
  private final Scratch<Memory> list;
  private final Scratch<Memory> thresholds;

  /** An empty head on its way to the device, then the list as it comes back. */
  private final Scratch<Pinned> host;

  private double[] uploaded = {};
  private Precision precision = Precision.SINGLE;
  private int degree;
  private boolean withValues;
  private int capacity;
  private int lastCount;

  HitBuffer(Device device, Commands commands) {
    this.commands = commands;
    this.list = Scratch.on(device);
    this.thresholds = Scratch.on(device);
    this.host = Scratch.pinned(device, 1 << 27);
  }

  /** Three reals and three ints, padded to a whole number of reals. */
  private int hitBytes() {
    return precision == Precision.SINGLE ? 24 : Found.HIT_BYTES;
  }

  private int bytes(int hits) {
    return Math.addExact(HEAD_BYTES, Math.multiplyExact(hits, hitBytes()));
  }

  private ByteBuffer host(int hits) {
    return host.atLeast(HEAD_BYTES + bytes(hits)).bytes();
  }

  /** Empties the list for the launches of a span. */
  Output open(Operation operation, Span span, double[] levels, int hits) {
    double[] numbers = Thresholds.forKernels(levels, operation.precision(), span.scale().scaled());
    Memory limits = upload(operation.precision(), numbers);
    degree = operation.step().degree();
    withValues = operation.has(Feature.WITH_VALUE);
    return new Output.Detected(emptied(hits), limits, span, span.size());
  }

  /**
   * Empties the list for results that are not scaled, and returns its memory and the thresholds'.
   */
  List<Object> open(Precision wanted, double[] levels, int hits) {
    Memory limits = upload(wanted, Thresholds.forKernels(levels, wanted, false));
    withValues = false;
    return List.of(emptied(hits), limits);
  }

  private Memory emptied(int hits) {
    capacity = hits;
    Memory memory = list.atLeast(bytes(capacity));
    commands.transfers().write(host(EAGER_HITS).putInt(0).putInt(capacity).flip(), memory, 0);
    return memory;
  }

  private Memory upload(Precision wanted, double[] numbers) {
    long bytes = (long) numbers.length * wanted.bytes();
    Memory memory = thresholds.atLeast(bytes);
    if (wanted != precision || !Arrays.equals(numbers, uploaded)) {
      ByteBuffer direct = Calls.direct(Math.toIntExact(bytes));
      Samples.real(numbers).copyTo(Samples.of(SampleType.of(wanted, false), direct));
      commands.transfers().write(direct, memory, 0);
      uploaded = numbers;
      precision = wanted;
    }
    return memory;
  }

  /** Starts to bring back the count and the first hits, after the launches. */
  void fetch() {
    fetch(Math.min(capacity, EAGER_HITS));
    commands.flush();
  }

  private void fetch(int hits) {
    commands.transfers().read(list.atLeast(0), bytes(hits), host(hits).position(HEAD_BYTES));
  }

  Found found() {
    // Fresh memory takes as long to touch as dense hits take to find, so that is done during the
    // wait.
    HitList ready = new HitList(withValues);
    int expected = Math.min(capacity, lastCount + lastCount / 16);
    ready.reserve(expected);
    commands.finish();
    long count = Math.min(Integer.MAX_VALUE, Integer.toUnsignedLong(host(0).getInt(HEAD_BYTES)));
    boolean asExpected = count <= expected && count >= expected / 2;
    HitList hits = asExpected ? ready : new HitList(withValues);
    lastCount = count > capacity ? 0 : (int) count;
    if (count > capacity) {
      return new Found(hits, count);
    }
    if (count > EAGER_HITS) {
      fetch((int) count);
      commands.finish();
    }
    ByteBuffer entries = host(0);
    hits.resize((int) count);
    int size = precision.bytes();
    hits.forEach(
        i -> {
          int at = HEAD_BYTES + bytes(i);
          int exponent = entries.getInt(at + 3 * size + 2 * Integer.BYTES);
          hits.set(
              i,
              entries.getInt(at + 3 * size),
              entries.getInt(at + 3 * size + Integer.BYTES),
              exponent == 0
                  ? real(entries, at)
                  : Scaling.unscaled(real(entries, at), degree * exponent),
              withValues ? Math.scalb(real(entries, at + size), exponent) : 0,
              withValues ? Math.scalb(real(entries, at + 2 * size), exponent) : 0);
        });
    return new Found(hits, count);
  }

  private double real(ByteBuffer entries, int at) {
    return precision == Precision.SINGLE ? entries.getFloat(at) : entries.getDouble(at);
  }

  @Override
  public void close() {
    try (list;
        thresholds) {
      host.close();
    }
  }
}
