package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.overlapsave.internal.opencl.runtime.Build;

/**
 * The kernels of a method, for ordinary and for scaled data. Putting a build's options together
 * takes longer than a launch, so each list is made once, on first use.
 */
public final class BuildCache {
  private final Function<Boolean, List<Build>> make;
  private final Map<Boolean, List<Build>> made = new ConcurrentHashMap<>(2);

  public BuildCache(Function<Boolean, List<Build>> make) {
    this.make = make;
  }

  public List<Build> get(boolean scaled) {
    return made.computeIfAbsent(scaled, make);
  }
}
