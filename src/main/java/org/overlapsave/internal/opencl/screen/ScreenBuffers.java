package org.overlapsave.internal.opencl.screen;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.plan.Plan;

/** The screen's working memory in one queue, and the counts of marks on their way to the host. */
public final class ScreenBuffers implements Workbench.Kept {
  private static final int MOST_COUNTS = 256;

  private final Commands commands;
  private final Scratch<Memory> halves;
  private final Scratch<Memory> sizes;
  private final Scratch<Memory> rowSizes;
  private final Scratch<Memory> maxima;
  private final Scratch<Memory> tally;
  private final Scratch<Memory> list;
  private final Scratch<Pinned> counts;
  private final List<Marks> awaited = new ArrayList<>();
  private long marked;
  private long pairs;

  private ScreenBuffers(Workbench bench) {
    commands = bench.commands();
    halves = Scratch.on(bench.device());
    sizes = Scratch.on(bench.device());
    rowSizes = Scratch.on(bench.device());
    maxima = Scratch.on(bench.device());
    tally = Scratch.on(bench.device());
    list = Scratch.on(bench.device());
    counts = Scratch.pinned(bench.device(), 0);
  }

  public static ScreenBuffers of(Workbench bench) {
    return bench.kept(ScreenBuffers.class, ScreenBuffers::new);
  }

  HalfSpectra.Into segments(long transforms, long bytesEach) {
    return new HalfSpectra.Into(
        halves.atLeast(transforms * bytesEach), sizes.atLeast(transforms * Float.BYTES));
  }

  Memory rowSizes(long rows) {
    return rowSizes.atLeast(rows * Float.BYTES);
  }

  Memory maxima(long count) {
    return maxima.atLeast(count * Integer.BYTES);
  }

  /** {@return marks of which none will be set once the queue has come this far} */
  Marks marks(long among, int capacity) {
    long bytes = (1 + Plan.ceilDiv(among, Integer.SIZE)) * Integer.BYTES;
    Marks marks =
        new Marks(
            tally.atLeast(bytes), list.atLeast((long) capacity * Integer.BYTES), among, capacity);
    commands.fill(marks.tally(), bytes, 0);
    return marks;
  }

  private ByteBuffer counts() {
    return counts.atLeast(MOST_COUNTS * Integer.BYTES).bytes();
  }

  /** Starts to bring back the count of marks. */
  void fetch(Marks marks) {
    if (awaited.size() == MOST_COUNTS) {
      await();
    }
    commands
        .transfers()
        .read(marks.tally(), Integer.BYTES, counts().position(awaited.size() * Integer.BYTES));
    awaited.add(marks);
  }

  /** Waits for the counts that are on their way, and returns the last. */
  int await() {
    int count = 0;
    if (!awaited.isEmpty()) {
      commands.finish();
      IntBuffer arrived = counts().asIntBuffer();
      for (Marks marks : awaited) {
        count = arrived.get();
        marked += count > marks.capacity() ? marks.pairs() : count;
        pairs += marks.pairs();
      }
      awaited.clear();
    }
    return count;
  }

  /** {@return the share of pairs that were redone since this was last asked} It waits for them. */
  public double redone() {
    await();
    double share = pairs == 0 ? 0 : (double) marked / pairs;
    marked = 0;
    pairs = 0;
    return share;
  }

  @Override
  public void close() {
    try (halves;
        sizes;
        rowSizes;
        maxima;
        tally;
        list) {
      counts.close();
    }
  }
}
