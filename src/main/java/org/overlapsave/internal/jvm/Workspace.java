package org.overlapsave.internal.jvm;

import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Plan;

/** What one thread holds while it works: a segment and its product with a filter, as pairs. */
@SuppressWarnings("ArrayRecordComponent")
record Workspace(double[] segment, double[] product) {

  static Workspace of(Plan plan) {
    int parts = 2 * plan.convLength();
    return Heap.orFail(bytes(plan), () -> new Workspace(new double[parts], new double[parts]));
  }

  /** {@return the threads whose workspaces fit in a quarter of the heap} */
  static int threads(Plan plan) {
    return (int) Math.min(Parallel.CORES, Heap.CAPACITY / 2 / bytes(plan));
  }

  private static long bytes(Plan plan) {
    return 4L * Double.BYTES * plan.convLength();
  }
}
