package org.overlapsave.internal.run;

import java.util.Set;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Traffic;

/** What becomes of a job's results: they are stored, or searched. */
public interface Sink {
  Traffic traffic();

  /** {@return the features that it needs of the kernels} */
  Set<Feature> features();

  /** Gives a slot's queue the work of a launch. */
  void start(Slot slot, Launch launch);

  /** Waits for that work, and takes what it made. Launches end in the order of their starts. */
  void end(Slot slot, Launch launch);
}
