package org.overlapsave.internal.search;

import java.util.List;
import org.overlapsave.internal.run.Job;
import org.overlapsave.internal.run.Sink;

/** Finds the samples that reach their thresholds, and offers them to a search's selections. */
interface Finder {
  /** {@return the sink that its jobs are planned for} */
  Sink sink();

  /** {@return a call's jobs in bands, which are searched one after the other} */
  List<List<Job>> bands(List<Job> jobs);

  /** Finds the hits of a band in a window. A band's windows come in the order of time. */
  void find(List<Job> band, Window window);

  /** {@return the highest peak of the signal that it has met} */
  double loudest();
}
