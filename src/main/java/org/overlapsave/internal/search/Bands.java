package org.overlapsave.internal.search;

import java.util.ArrayList;
import java.util.List;
import org.overlapsave.internal.plan.Budget;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.plan.Tiler;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Signal;

/**
 * Cuts a call's jobs into bands: sets of rows that are no neighbours of any others, so that each
 * can be searched from its start to its end alone.
 */
final class Bands {
  /** The first band of a search for the K largest is this many times smaller than the next. */
  private static final int GROWTH = 64;

  /** With fewer rows, a band's gain is not worth one more pass over a signal on the device. */
  private static final int MANY_ROWS = 32;

  /** The same for a signal that has to be sent again. */
  private static final int MANY_ROWS_TO_SEND = 512;

  private Bands() {}

  static List<List<Job>> of(List<Job> jobs, Query query, Budget budget) {
    boolean rowsApart = query.peaks().across() == 0;
    List<List<Job>> bands = new ArrayList<>();
    if (query.compares() && rowsApart && !fit(jobs, budget)) {
      // Each part of the bank is then prepared once, however many windows there are.
      for (Job job : jobs) {
        for (Tile part : Tiler.bySpectra(budget, job.plan(), job.tile())) {
          bands.add(List.of(job.on(part, job.sink())));
        }
      }
    } else {
      bands.add(jobs);
    }
    // A few whole rows raise the thresholds for less than a short window over all rows does.
    for (int size = 0; query.top() > 0 && size < bands.size(); ) {
      size = bands.size();
      bands.addAll(0, split(bands.remove(0), rowsApart));
    }
    return bands;
  }

  private static List<List<Job>> split(List<Job> band, boolean rowsApart) {
    Tile all = bounds(band);
    if (all.channels() > 1) {
      int end = all.channel() + (int) Plan.ceilDiv(all.channels(), GROWTH);
      return List.of(channels(band, 0, end), channels(band, end, Integer.MAX_VALUE));
    }
    Job job = band.get(0);
    Tile tile = job.tile();
    int many = job.signal() instanceof Signal.Resident ? MANY_ROWS : MANY_ROWS_TO_SEND;
    if (!rowsApart || tile.rows() < many) {
      return List.of(band);
    }
    int few = (int) Plan.ceilDiv(tile.rows(), GROWTH);
    List<Job> rest = new ArrayList<>(band);
    rest.set(
        0,
        job.on(tile.within(new Tile(0, 1, few, tile.rows() - few, 0, tile.count())), job.sink()));
    return List.of(List.of(job.on(tile.within(Tile.of(1, few, tile.count())), job.sink())), rest);
  }

  /** {@return whether the device holds the spectra of all the jobs at once} */
  static boolean fit(List<Job> jobs, Budget budget) {
    double share = 0;
    for (Job job : jobs) {
      long channels = job.operation().has(Feature.PAIRED) ? job.tile().channels() : 1;
      share += (double) channels * job.tile().rows() / budget.spectra(job.plan());
    }
    return share <= 1;
  }

  /** {@return the parts of jobs from one channel up to another} */
  static List<Job> channels(List<Job> jobs, int from, int to) {
    List<Job> parts = new ArrayList<>();
    for (Job job : jobs) {
      int first = Math.max(from, job.tile().channel());
      int end = Math.min(to, job.tile().channel() + job.tile().channels());
      if (first < end) {
        parts.add(job.on(job.tile().withChannels(first, end - first), job.sink()));
      }
    }
    return parts;
  }

  /** {@return the channels and samples that some jobs span, as a tile of one row} */
  static Tile bounds(List<Job> jobs) {
    int channel = Integer.MAX_VALUE;
    int channelEnd = 0;
    long position = Long.MAX_VALUE;
    long end = 0;
    for (Job job : jobs) {
      Tile tile = job.tile();
      channel = Math.min(channel, tile.channel());
      channelEnd = Math.max(channelEnd, tile.channel() + tile.channels());
      position = Math.min(position, tile.position());
      end = Math.max(end, tile.position() + tile.count());
    }
    return new Tile(channel, channelEnd - channel, 0, 1, position, end - position);
  }
}
