package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.plan.Budget;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * A queue with the buffers for one tile. They stay from call to call and only grow, since making
 * one takes longer than filling it. Ask for a buffer only while the queue has no work on it.
 */
public final class Slot implements AutoCloseable {
  private final Queue queue;
  private final KernelClock clock;
  private final Uploads uploads;
  private final Scratch<Memory> output;
  private final Scratch<Pinned> download;
  private final Screening screening;
  private Screening.@Nullable Screened screened;

  Slot(Device device, Budget budget, KernelClock clock, Screening screening) {
    this.queue = device.queue(budget.scratch());
    this.clock = clock;
    this.screening = screening;
    this.uploads = new Uploads(device, queue, budget.buffer());
    this.output = Scratch.on(device, budget.buffer());
    this.download = Scratch.pinned(device, budget.buffer());
  }

  public Queue queue() {
    return queue;
  }

  Uploads uploads() {
    return uploads;
  }

  /** {@return room on the device for a launch's results} */
  public Plane output(Launch launch) {
    SampleType type = launch.job().operation().output();
    long pitch = Plan.aligned(launch.tile().count());
    return new Plane(output.atLeast(launch.rows() * pitch * type.bytes()), type, 0, pitch);
  }

  Memory output(long bytes) {
    return output.atLeast(bytes);
  }

  /** As {@link Queue#sum}, on the bank's clock. */
  public void sum(Sums sums, double[] thresholds, int capacity) {
    clock.launch(queue, () -> queue.sum(sums, thresholds, capacity));
  }

  ByteBuffer download(int bytes) {
    return download.atLeast(bytes).bytes().limit(bytes);
  }

  /** As {@link Queue#convolve}, on the bank's clock. */
  public void convolve(Launch launch, Plane out, int channelRows) {
    clock.launch(queue, () -> queue.convolve(launch.spectra(), launch.span(), out, channelRows));
  }

  /** As {@link Queue#detect}, on the bank's clock, and through the screen where that pays. */
  public void detect(Launch launch, double[] thresholds, int capacity) {
    endSearch();
    Spectra spectra = launch.spectra();
    screened = screening.start(spectra.plan(), launch.span().size(), thresholds).orElse(null);
    clock.launch(
        queue,
        screened == null
            ? () -> queue.detect(spectra, launch.span(), thresholds, capacity)
            : () -> queue.screen(spectra, launch.span(), thresholds, capacity));
  }

  /** Notes how the screen did in the latest search, whose hits have been taken. */
  void endSearch() {
    if (screened != null) {
      screening.ended(screened, queue.redone());
      screened = null;
    }
  }

  /** As {@link Queue#peaks}, but also for integers, whose peaks all count as 1. */
  public double[] peaks(Plane plane, int rows, int length, Stretches stretches) {
    if (plane.type().integer()) {
      return DoubleStream.generate(() -> 1).limit((long) rows * stretches.count()).toArray();
    }
    return queue.peaks(plane, rows, length, stretches);
  }

  /** Fills samples from a plane's corner on, and waits. */
  public void read(Plane from, Samples into) {
    SampleType type = from.type();
    Uploads.inTransfers(
        into.length(),
        type,
        (at, count) -> {
          ByteBuffer bytes = download(count * type.bytes());
          Samples arrived = Samples.of(type, bytes);
          queue.read(from.from(0, at), 1, count, bytes, count);
          queue.finish();
          arrived.copyTo(into.slice((int) at, count));
        });
  }

  @Override
  public void close() {
    try (uploads;
        output;
        download) {
      queue.close();
    }
  }
}
