package org.overlapsave.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.model.InputException;

/**
 * What a sweep is to do.
 *
 * @param selector what chose the device, for the workers to choose it again; null for the default
 * @param preset names the default folder
 * @param rounds how often the leading points are measured again
 * @param baseline the method that speedups are over, or null for the default
 * @param out the run's folder, or null for the default
 * @param timeLimit the time after which no point is started
 * @param hangTimeout the time that a point may take on top of what its size explains
 * @param arguments those of the command, for the run's record
 */
public record SweepRequest(
    Device device,
    @Nullable String selector,
    Preset preset,
    Catalog catalog,
    Grid grid,
    Shard shard,
    Sampling sampling,
    int rounds,
    @Nullable String baseline,
    @Nullable Path out,
    Duration timeLimit,
    Duration hangTimeout,
    List<String> arguments) {
  private static final int MOST_ROUNDS = 1000;

  public SweepRequest {
    catalog.requireSuitable(device.info());
    if (rounds < 0 || rounds == 1 || rounds > MOST_ROUNDS) {
      throw new InputException(
          "--rounds takes 2 to %d, since an interval needs two, or 0 for none; not %d",
          MOST_ROUNDS, rounds);
    }
    if (baseline != null
        && grid.methods().stream().noneMatch(method -> method.label().equalsIgnoreCase(baseline))) {
      throw new InputException(
          "--baseline %s is none of the sweep's methods, %s", baseline, grid.methods());
    }
  }
}
