package org.overlapsave.internal.jvm;

import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Plan;

/**
 * What one thread holds while it works: a segment and its product with a filter, as pairs, and the
 * real samples of one rider.
 */
@SuppressWarnings("ArrayRecordComponent")
record Workspace(double[] segment, double[] product, double[] rider) {

  static Workspace of(Plan plan) {
    int parts = 2 * plan.convLength();
    return Heap.orFail(
        bytes(plan),
        () -> new Workspace(new double[parts], new double[parts], new double[parts / 2]));
  }

  /** {@return the threads whose workspaces fit in a quarter of the heap} */
  static int threads(Plan plan) {
    return (int) Math.min(Parallel.CORES, Heap.CAPACITY / 2 / bytes(plan));
  }

  private static long bytes(Plan plan) {
    return 5L * Double.BYTES * plan.convLength();
  }
}
