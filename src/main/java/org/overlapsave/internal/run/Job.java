package org.overlapsave.internal.run;

import org.overlapsave.internal.plan.Group;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;

/**
 * Work for the scheduler: an input, a group of filters, the plan that convolves and post-processes
 * them, the part of the output that is wanted, and where it goes. A call has a job for each group.
 */
public record Job(Signal signal, Group group, Plan plan, Tile tile, Sink sink) {
  public Operation operation() {
    return plan.operation();
  }

  /** {@return the number of a part's first sample in the full convolution} */
  long first(Tile part) {
    return group.first(signal.length()) + part.position() * operation().decimation();
  }

  /** {@return the same work on another part of the output, for another sink of the same kind} */
  public Job on(Tile part, Sink other) {
    return new Job(signal, group, plan, part, other);
  }
}
