package org.overlapsave.internal.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.host.Interrupts;
import org.overlapsave.internal.plan.Budget;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.plan.Traffic;
import org.overlapsave.model.InputException;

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
 *
 * <p>The kernels depend on the signal's loudness. Where the device measures that, the next tile is
 * sent before they are queued, so that the link does not idle while the host waits for it.
 */
final class Scheduler implements AutoCloseable {
  private record Sent(Slot slot, Tile tile, Arrival arrival) {}

  private record Started(Slot slot, Launch launch) {}

  private final Device device;
  private final Budget budget;
  private final SpectraCache cache;
  private final Screening screening;
  private final List<Slot> slots = new ArrayList<>();
  private final KernelClock clock =
      new KernelClock(() -> slots.forEach(slot -> slot.queue().finish()));

  Scheduler(Device device, Budget budget, SpectraCache cache, Screening screening) {
    this.device = device;
    this.budget = budget;
    this.cache = cache;
    this.screening = screening;
  }

  /** {@code done} hears of each tile that has ended. */
  void run(Job job, Consumer<Tile> done) {
    for (Tile part : Tiler.bySpectra(budget, job.plan(), job.tile())) {
      Spectra spectra = cache.spectra(slot(0).queue(), job.plan(), job.group(), part);
      Deque<Sent> sent = new ArrayDeque<>();
      Deque<Started> started = new ArrayDeque<>();
      int next = 0;
      for (Tile tile : tiles(job, part)) {
        Interrupts.check();
        if (sent.size() + started.size() == budget.slots()) {
          end(started.remove(), done);
        }
        sent.add(send(slot(next), job, tile, sent));
        next = (next + 1) % budget.slots();
        int ahead = sent.getLast().arrival().pending() && budget.slots() > 1 ? 1 : 0;
        while (sent.size() > ahead) {
          started.add(start(job, sent.remove(), spectra, part));
        }
      }
      sent.forEach(last -> started.add(start(job, last, spectra, part)));
      started.forEach(each -> end(each, done));
    }
  }

  private Iterable<Tile> tiles(Job job, Tile part) {
    Traffic in = Traffic.NONE;
    if (job.signal() instanceof Signal.Host host) {
      in = host.pinned() == null ? Traffic.STAGED : Traffic.PINNED;
    }
    return Tiler.bySlot(budget, job.plan(), part, in, job.sink().traffic(), device);
  }

  /** Of two bad samples, the one in an earlier tile is named. */
  private static Sent send(Slot slot, Job job, Tile tile, Deque<Sent> earlier) {
    try {
      return new Sent(slot, tile, slot.uploads().load(job, tile));
    } catch (InputException e) {
      earlier.forEach(each -> each.arrival().await());
      throw e;
    }
  }

  private static Started start(Job job, Sent sent, Spectra spectra, Tile prepared) {
    Launch launch = Launch.of(job, sent.tile(), sent.arrival().await(), spectra, prepared);
    job.sink().start(sent.slot(), launch);
    return new Started(sent.slot(), launch);
  }

  private static void end(Started started, Consumer<Tile> done) {
    started.launch().job().sink().end(started.slot(), started.launch());
    started.slot().endSearch();
    done.accept(started.launch().tile());
  }

  KernelClock clock() {
    return clock;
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
