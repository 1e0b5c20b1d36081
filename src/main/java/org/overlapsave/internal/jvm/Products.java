package org.overlapsave.internal.jvm;

import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.ObjIntConsumer;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Plan;

/** Spreads transforms over the cores, with the workspaces that one queue keeps between launches. */
final class Products {
  /** The points that a task transforms at least, so that handing it to a thread pays. */
  private static final int GRAIN = 1 << 14;

  /** Takes the product of a transform's spectrum and a filter's, which is in the workspace. */
  @FunctionalInterface
  interface Taker {
    void take(int transform, int filter, Workspace space);
  }

  private final ConcurrentLinkedDeque<Workspace> idle = new ConcurrentLinkedDeque<>();

  /** With few transforms, several threads repeat one so that each can take some of its filters. */
  void multiply(Segments segments, Taker taker) {
    int filters = segments.span().filters();
    int wanted =
        (int) Plan.ceilDiv(Parallel.CORES * (filters < 32 ? 1L : 4L), segments.transforms());
    int height = (int) Plan.ceilDiv(filters, wanted);
    int groups = (int) Plan.ceilDiv(filters, height);
    forEach(
        segments.plan(),
        segments.transforms() * groups,
        height + 1,
        (space, task) -> {
          int transform = task / groups;
          int from = task % groups * height;
          segments.forward(transform, space.segment());
          for (int filter = from; filter < Math.min(from + height, filters); filter++) {
            segments
                .spectra()
                .multiply(space.segment(), segments.spectrum(transform, filter), space.product());
            taker.take(transform, filter, space);
          }
        });
  }

  void forEach(Plan plan, int items, int transformsEach, ObjIntConsumer<Workspace> item) {
    int run = (int) Plan.ceilDiv(GRAIN, (long) plan.convLength() * transformsEach);
    Parallel.forEach(
        (int) Plan.ceilDiv(items, run),
        Workspace.threads(plan),
        task -> {
          Workspace space = idle.poll();
          if (space == null || space.segment().length != 2 * plan.convLength()) {
            space = Workspace.of(plan);
          }
          for (int i = task * run; i < Math.min(items, (task + 1) * run); i++) {
            item.accept(space, i);
          }
          idle.push(space);
        });
  }

  void clear() {
    idle.clear();
  }
}
