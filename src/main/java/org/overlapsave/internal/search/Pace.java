package org.overlapsave.internal.search;

import java.util.List;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Signal;

/**
 * Chooses the widths of a search's windows. Most searches are one window. One for the K largest
 * starts with a short one and widens, so that each meets a threshold that those before have raised.
 * One for peaks keeps to the width whose hits the host has been able to hold.
 */
final class Pace {
  /** The hits that a window should have. With fewer, its launch would cost more than they do. */
  private static final int HITS = 1 << 10;

  /** The same where each window prepares the filters again. */
  private static final int COSTLY_HITS = 1 << 19;

  /** A threshold of the user's is expected to let one sample in this many pass, at most. */
  private static final int RARE = 1 << 10;

  /**
   * What follows the cut in a window is sent to the device for nothing, so this bounds the loss.
   */
  private static final long FIRST_SENT = 1 << 24;

  private final Query query;
  private double searched;
  private long widest = Long.MAX_VALUE / 4;
  private boolean started;

  Pace(Query query) {
    this.query = query;
  }

  /**
   * {@return the end of a band's window that starts at a sample} {@code fits} is for its spectra.
   */
  long end(List<Job> band, long from, long end, boolean fits) {
    if (!started && !query.peaks().isEmpty() && band.get(0).signal() instanceof Signal.Host) {
      widest = FIRST_SENT;
    }
    started = true;
    double width =
        Math.min((double) widest, query.top() == 0 ? (double) end : forTop(rows(band), fits));
    // A short remainder is not worth a window of its own.
    return width * 1.5 >= end - from ? end : from + (long) width;
  }

  private double forTop(double rows, boolean fits) {
    double hits = Math.max(fits ? HITS : COSTLY_HITS, 4.0 * query.top());
    Neighbourhood peaks = query.peaks();
    double perPeak = (2.0 * peaks.width() + 1) * Math.min(peaks.rows(), 2.0 * peaks.across() + 1);
    double first = Math.max(hits * (query.open() ? 1 : RARE), 1.5 * perPeak * query.top());
    return Math.max(first, searched * hits / query.top()) / rows + peaks.width() + 1;
  }

  private static double rows(List<Job> band) {
    double rows = 0;
    for (Job job : band) {
      rows += (double) job.tile().channels() * job.tile().rows();
    }
    return rows;
  }

  /** Notes a window that has been searched, and was meant to reach sample {@code planned}. */
  void passed(List<Job> band, Window window, long planned) {
    long width = window.to() - window.from();
    searched += width * rows(band);
    if (window.to() < planned) {
      widest = width;
    } else if (width >= widest) {
      widest = width + width / 2 + 1;
    }
  }
}
