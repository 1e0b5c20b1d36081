package org.overlapsave.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;

/**
 * What a sweep is to do.
 *
 * @param selector what chose the device, for the workers to choose it again; null for the default
 * @param preset names the default folder
 * @param out the run's folder, or null for the default
 * @param timeLimit the time after which no point is started
 * @param hangTimeout the time that a point may take on top of what its size explains
 * @param arguments those of the command, for the run's record
 */
public record Request(
    Device device,
    @Nullable String selector,
    Preset preset,
    Grid grid,
    Shard shard,
    Sampling sampling,
    @Nullable Path out,
    Duration timeLimit,
    Duration hangTimeout,
    List<String> arguments) {}
