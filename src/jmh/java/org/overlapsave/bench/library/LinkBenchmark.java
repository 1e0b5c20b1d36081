package org.overlapsave.bench.library;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Plain copies of 512 MiB, which bound whatever crosses the link. They depend on the host, so the
 * library's times from host to host are given as ratios to these, from the same run.
 */
@BenchmarkMode(org.openjdk.jmh.annotations.Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@State(Scope.Thread)
public class LinkBenchmark {
  private static final int COUNT = 1 << 26;
  private static final SampleType TYPE = SampleType.CF32;

  /** As {@code --device}, or {@code default}. */
  @Param("default")
  public String device;

  private Direction up;
  private Direction down;
  private Samples array;

  private record Direction(Queue queue, Memory memory, Pinned pinned) implements AutoCloseable {
    Direction(Device device) {
      this(
          device.queue(0),
          device.allocate((long) COUNT * TYPE.bytes()),
          device.pin(COUNT * TYPE.bytes()));
    }

    Plane plane() {
      return new Plane(memory, TYPE, 0, COUNT);
    }

    @Override
    public void close() {
      try (memory;
          pinned) {
        queue.close();
      }
    }
  }

  @Setup
  public void open() {
    Device chosen = Devices.select(device.equals("default") ? null : device);
    up = new Direction(chosen);
    down = new Direction(chosen);
    array = Samples.allocate(TYPE, COUNT);
    System.out.println(chosen.info().name());
  }

  @Benchmark
  public void toDevice() {
    up.queue().write(up.pinned().bytes(), COUNT, up.plane(), 1, COUNT);
    up.queue().finish();
  }

  @Benchmark
  public void bothWays() {
    down.queue().read(down.plane(), 1, COUNT, down.pinned().bytes(), COUNT);
    toDevice();
    down.queue().finish();
  }

  /** From an array to pinned memory, on all cores. */
  @Benchmark
  public void hostCopy() {
    Samples to = Samples.of(TYPE, up.pinned().bytes());
    Blocks.forEach(
        TYPE.bytes(),
        1,
        COUNT,
        (row, from, count) -> array.slice(from, count).copyTo(to.slice(from, count)));
  }

  @TearDown
  public void close() {
    try (Direction other = down) {
      up.close();
    }
  }
}
