package org.overlapsave.internal.run;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Budget;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Group;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;

/**
 * Keeps the spectra that were used last, within the budget. It lends the rest of their share out as
 * a workspace.
 */
final class SpectraCache implements AutoCloseable {
  /** Spectra that the current call has not used are dropped beyond this, whatever the limit. */
  private static final long MOST_IDLE_BYTES = 256 << 20;

  private record Key(Plan plan, Group group, Tile filters) {}

  private final Budget budget;
  private final Map<Key, Spectra> prepared = new LinkedHashMap<>(16, 0.75f, true);
  private final Set<Key> used = new HashSet<>();
  private @Nullable Memory workspace;
  private boolean workspaceUsed;
  private long workspaceBorrowed;

  SpectraCache(Budget budget) {
    this.budget = budget;
  }

  /** {@return whether the group is prepared for the plan; one with a screen serves without too} */
  boolean has(Plan plan, Group group) {
    return prepared.keySet().stream()
        .anyMatch(
            key ->
                (plan.screened() ? key.plan() : key.plan().exact()).equals(plan)
                    && key.group().equals(group));
  }

  /** Returns the spectra for a tile. It may close others, so no queue may have work left. */
  Spectra spectra(Queue queue, Plan plan, Group group, Tile tile) {
    Tile filters = plan.operation().has(Feature.PAIRED) ? tile : tile.withChannels(0, 1);
    Key key =
        new Key(
            plan,
            group,
            new Tile(filters.channel(), filters.channels(), filters.row(), filters.rows(), 0, 0));
    used.add(key);
    if (!workspaceUsed && workspaceBorrowed > 0) {
      freeWorkspace(); // This call may need the buffers that it stands in for.
    }
    Spectra spectra = prepared.get(key);
    if (spectra == null) {
      if (!workspaceUsed) {
        freeWorkspace();
      }
      FilterRows rows = group.rows(filters, plan.operation().precision());
      drop(other -> !used.contains(other), MOST_IDLE_BYTES);
      drop(other -> true, Math.max(0, budget.spectra() - lent() - plan.bankBytes(rows.count())));
      spectra = queue.prepare(plan, rows);
      prepared.put(key, spectra);
    }
    return spectra;
  }

  /**
   * {@return the bytes that some jobs' spectra leave, with room for them in double precision too}
   */
  long room(List<Job> jobs) {
    return budget.spectra()
        - 3 * jobs.stream().mapToLong(job -> job.plan().bankBytes(job.tile().rows())).sum();
  }

  /**
   * {@return memory of at least a size} It may close spectra, so no queue may have work left.
   *
   * @param room the most that it may take of the spectra's share
   * @param borrowed what it may take beyond that, from buffers that {@code freeBuffers} frees
   */
  Memory workspace(Device device, long least, long room, long borrowed, Runnable freeBuffers) {
    boolean kept = workspaceUsed || (lent() <= room && workspaceBorrowed <= borrowed);
    if (workspace == null || workspace.bytes() < least || !kept) {
      // Pieces differ a little in size from stretch to stretch, and allocating is slow.
      long bytes = Math.min(room + borrowed, least + least / 16);
      freeWorkspace();
      workspaceBorrowed = borrowed;
      if (borrowed > 0) {
        freeBuffers.run();
      }
      drop(key -> true, budget.spectra() - Math.max(0, bytes - borrowed));
      workspace = device.allocate(bytes);
    }
    workspaceUsed = true;
    return workspace;
  }

  /** {@return what the workspace takes of the spectra's share} */
  private long lent() {
    return workspace == null ? 0 : Math.max(0, workspace.bytes() - workspaceBorrowed);
  }

  private void freeWorkspace() {
    Memory old = workspace;
    workspace = null;
    if (old != null) {
      old.close();
    }
  }

  void endCall() {
    workspaceUsed = false;
    used.clear();
  }

  /** Drops the oldest of some spectra, until the rest of them take no more than this. */
  private void drop(Predicate<Key> among, long bytes) {
    List<Key> keys = prepared.keySet().stream().filter(among).toList();
    long held =
        prepared.entrySet().stream()
            .filter(entry -> among.test(entry.getKey()))
            .mapToLong(entry -> bytes(entry.getValue()))
            .sum();
    for (int i = 0; held > bytes; i++) {
      Spectra spectra = Objects.requireNonNull(prepared.remove(keys.get(i)));
      held -= bytes(spectra);
      spectra.close();
    }
  }

  private static long bytes(Spectra spectra) {
    return spectra.plan().bankBytes(spectra.filterCount());
  }

  @Override
  public void close() {
    freeWorkspace();
    drop(key -> true, 0);
  }
}
