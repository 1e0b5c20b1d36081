package org.overlapsave.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.sweep.Point;

/**
 * The rig of this JVM and the verified point on it. JMH makes new state objects for every run, and
 * passes them only strings; what must outlast a run lives here.
 */
final class Testbed implements AutoCloseable {
  private static @Nullable Testbed current;

  private final Device device;
  private final Rig rig;
  private @Nullable Loaded loaded;

  /** A point whose result was found right, and the device's times for it so far. */
  record Loaded(Point point, Trial trial, double relError, List<Double> deviceMs) {
    /** Runs once, and notes the time. */
    double time() {
      double ms = trial.run();
      deviceMs.add(ms);
      return ms;
    }
  }

  private Testbed(Device device) {
    this.device = device;
    this.rig = new Rig(device);
  }

  static Optional<Testbed> current() {
    return Optional.ofNullable(current);
  }

  /** Makes the device's testbed the current one. */
  static Testbed on(Device device) {
    if (current != null && !current.device.equals(device)) {
      current.close();
    }
    if (current == null) {
      current = new Testbed(device);
    }
    return current;
  }

  /** Builds and verifies the point, unless it is the one loaded. */
  Loaded load(Point point) {
    if (loaded == null || !loaded.point().equals(point)) {
      unload();
      Trial trial = rig.trial(point.plan(), point.of().signalLength(), point.of().filterCount());
      try {
        loaded = new Loaded(point, trial, trial.verify(), new ArrayList<>());
      } finally {
        if (loaded == null) {
          trial.close();
        }
      }
    }
    return Objects.requireNonNull(loaded);
  }

  void unload() {
    Loaded last = loaded;
    loaded = null;
    if (last != null) {
      last.trial().close();
    }
  }

  Rig rig() {
    return rig;
  }

  @Override
  public void close() {
    current = null;
    try (rig) {
      unload();
    }
  }
}
