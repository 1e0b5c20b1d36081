package org.overlapsave.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.host.Interrupts;
import org.overlapsave.internal.plan.Budget;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.plan.Traffic;
import org.overlapsave.internal.scale.Scaling;

/**
 * Runs jobs on a device, so that the host, the link and the kernels all work at once.
 *
 * <p>A job's tiles go round a few slots, each with a queue of its own. A tile is ended only when
 * its slot is needed again, so the device always has the tiles after it to work on. With three
 * slots and five tiles, the calling thread does this:
 *
 * <pre>
 * slot 0:  start 0                  end 0, start 3                          end 3
 * slot 1:          start 1                         end 1, start 4                 end 4
 * slot 2:                  start 2                                  end 2
 * </pre>
 *
 * To start is to send the tile's signal and queue its kernels and the copy back. To end is to wait
 * for those, and give the results to the sink. After a job, the device has no work left.
 */
final class Scheduler implements AutoCloseable {
  private final Device device;
  private final Budget budget;
  private final KernelClock clock;
  private final SpectraCache cache;
  private final Screening screening;
  private final List<Slot> slots = new ArrayList<>();

  Scheduler(
      Device device, Budget budget, KernelClock clock, SpectraCache cache, Screening screening) {
    this.device = device;
    this.budget = budget;
    this.clock = clock;
    this.cache = cache;
    this.screening = screening;
  }

  /** {@code done} hears of each tile that has ended. */
  void run(Job job, Consumer<Tile> done) {
    for (Tile part : Tiler.bySpectra(budget, job.plan(), job.tile())) {
      Spectra spectra = cache.spectra(slot(0).queue(), job.plan(), job.group(), part);
      Launch[] running = new Launch[budget.slots()];
      int next = 0;
      for (Tile tile : tiles(job, part)) {
        Interrupts.check();
        end(next, running[next], done);
        running[next] = launch(slot(next), job, tile, spectra, part);
        job.sink().start(slot(next), running[next]);
        next = (next + 1) % running.length;
      }
      for (int i = 0; i < running.length; i++) {
        end((next + i) % running.length, running[(next + i) % running.length], done);
      }
    }
  }

  private Iterable<Tile> tiles(Job job, Tile part) {
    Traffic in = Traffic.NONE;
    if (job.signal() instanceof Signal.Host host) {
      in = host.pinned() == null ? Traffic.STAGED : Traffic.PINNED;
    }
    return Tiler.bySlot(budget, job.plan(), part, in, job.sink().traffic(), device);
  }

  private void end(int slot, @Nullable Launch launch, Consumer<Tile> done) {
    if (launch != null) {
      launch.job().sink().end(slot(slot), launch);
      slot(slot).endSearch();
      done.accept(launch.tile());
    }
  }

  /** {@code prepared} is the part of the job that the spectra are for. */
  private static Launch launch(Slot slot, Job job, Tile tile, Spectra spectra, Tile prepared) {
    Operation operation = job.operation();
    long first =
        job.group().first(job.signal().length()) + tile.position() * operation.decimation();
    Stretch stretch = stretch(slot, job, tile, first);
    int filterStep = operation.has(Feature.PAIRED) ? prepared.rows() : 0;
    Scaling scaling = job.group().bank().scaling(operation.precision());
    Span span =
        new Span(
            stretch.plane(),
            stretch.length(),
            tile.channels(),
            (int) (first - stretch.start()),
            (int) tile.count(),
            (tile.channel() - prepared.channel()) * filterStep + tile.row() - prepared.row(),
            tile.rows(),
            filterStep,
            scaling.scale(stretch.loudness(), operation.signal().precision()),
            tile.position(),
            first);
    return new Launch(job, tile, spectra, span, stretch.loudness());
  }

  /**
   * {@return the signal that a tile depends on, if its first sample is {@code first} in the full
   * convolution}
   */
  private static Stretch stretch(Slot slot, Job job, Tile tile, long first) {
    long length = job.signal().length();
    if (job.signal() instanceof Signal.Resident resident) {
      return new Stretch(
          resident.plane().from(tile.channel(), 0), 0, (int) length, resident.loudness());
    }
    Operation operation = job.operation();
    Signal.Host host = (Signal.Host) job.signal();
    // With its segments whole, a sample is rounded alike in any tile. A stream has too few for
    // that.
    boolean whole = host.stream() == null;
    long before = whole ? job.plan().overlap() : operation.history();
    long after = whole ? Math.min(operation.decimation(), Plan.ALIGNMENT) - 1 : 0;
    long end = Math.min(length, first + operation.extent(tile.count()) + operation.reach() + after);
    long start = Math.min(end, Math.max(0, first + operation.reach() - before));
    return slot.uploads().load(host, tile, start, end, operation.history());
  }

  Slot slot(int index) {
    if (index == slots.size()) {
      slots.add(new Slot(device, budget, clock, screening));
    }
    return slots.get(index);
  }

  void endCall() {
    slots.forEach(slot -> slot.uploads().endCall());
  }

  /** Waits for the slots' work, forgets its results and frees them. Later jobs get new ones. */
  @Override
  public void close() {
    if (!slots.isEmpty()) {
      try {
        slots.remove(slots.size() - 1).close();
      } finally {
        close();
      }
    }
  }
}
