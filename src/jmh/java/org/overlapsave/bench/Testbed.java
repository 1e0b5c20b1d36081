package org.overlapsave.bench;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.sweep.Point;

/**
 * The rig of this JVM and the verified point on it. JMH makes new state objects for every run, and
 * passes them only strings; what must outlast a run lives here.
 */
final class Testbed implements AutoCloseable {
  static final String DEFAULT_DEVICE = "default";

  /** A GPU that has had no work for this long may be at its idle clocks. */
  private static final double GPU_PAUSE_MS = 500;

  private static final double GPU_SPIN_UP_MS = 100;
  private static final double FIRST_JIT_MS = 1000;
  private static final double JIT_MS = 200;

  private static @Nullable Testbed current;

  private final Device device;
  private final Kind kind;
  private final Rig rig;
  private final Set<List<Object>> compiledPaths = new HashSet<>();
  private final Set<List<Object>> verifiedCode = new HashSet<>();
  private double lastBusyMs = Double.NEGATIVE_INFINITY;
  private Catalog catalog = Catalog.BUILT_IN;
  private @Nullable Loaded loaded;

  /**
   * A point whose result was found right, and the device's times for it so far.
   *
   * @param relError NaN if it was the grid that verified it
   */
  record Loaded(Point point, Trial trial, double relError, List<Double> deviceMs) {
    /** Runs once, and notes the time. */
    double time() {
      double ms = trial.run();
      deviceMs.add(ms);
      return ms;
    }

    double[] times() {
      return deviceMs.stream().mapToDouble(Double::doubleValue).toArray();
    }
  }

  private Testbed(Device device) {
    this.device = device;
    this.kind = device.info().kind();
    this.rig = new Rig(device);
  }

  /** Finds the testbed that a benchmark's parameter names. The default is the current one. */
  static Testbed on(String selector) {
    if (selector.equals(DEFAULT_DEVICE)) {
      return current == null ? on(Devices.select(null)) : current;
    }
    return on(Devices.select(selector));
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

  /** Says what the names in later points stand for. */
  void use(Catalog names) {
    names.requireSuitable(device.info());
    unload();
    catalog = names;
  }

  /** Builds and verifies the point, unless it is the one loaded. */
  Loaded load(Point point) {
    if (loaded == null || !loaded.point().equals(point)) {
      unload();
      Catalog.Verified verified = catalog.verified(rig, point);
      loaded = new Loaded(point, verified.trial(), verified.relError(), new ArrayList<>());
      verifiedCode.add(point.code());
    }
    return loaded();
  }

  /**
   * Loads a point that the grid has verified. What is new in this process is its build of the
   * kernels, so the first point that uses a build is verified again, as is all of a user's code.
   */
  void reload(Point point) {
    unload();
    if (catalog.hasUserCode(point) || !verifiedCode.contains(point.code())) {
      load(point);
    } else {
      loaded = new Loaded(point, catalog.trial(rig, point), Double.NaN, new ArrayList<>());
    }
  }

  /** {@return the milliseconds that it took to build and check the kernels of a point} */
  double admit(Point point) {
    double start = nowMs();
    catalog.admit(device, point);
    return nowMs() - start;
  }

  Loaded loaded() {
    return Objects.requireNonNull(loaded);
  }

  Optional<Loaded> ifLoaded() {
    return Optional.ofNullable(loaded);
  }

  /**
   * Runs the loaded point once, or for as long as a GPU's clocks or the JIT need.
   *
   * @return the device's time for the last run
   */
  double warmUp() {
    double end = nowMs();
    if (kind == Kind.GPU && end - lastBusyMs > GPU_PAUSE_MS) {
      end += GPU_SPIN_UP_MS;
    } else if (kind == Kind.JVM && compiledPaths.add(loaded().point().code())) {
      end += compiledPaths.size() == 1 ? FIRST_JIT_MS : JIT_MS;
    }
    double ms;
    do {
      ms = loaded().trial().run();
    } while (nowMs() < end);
    return ms;
  }

  void unload() {
    Loaded last = loaded;
    loaded = null;
    if (last != null) {
      lastBusyMs = last.deviceMs().isEmpty() ? lastBusyMs : nowMs();
      last.trial().close();
    }
  }

  /** {@return the bytes a second that the device can write} */
  double writeBandwidth() {
    double end = nowMs() + (kind == Kind.GPU ? GPU_SPIN_UP_MS : 0);
    double best = 0;
    do {
      best = Math.max(best, rig.writeBandwidth());
    } while (nowMs() < end);
    return best;
  }

  void evictCache() {
    rig.evictCache();
  }

  static double nowMs() {
    return System.nanoTime() / 1e6;
  }

  @Override
  public void close() {
    current = null;
    try (rig) {
      unload();
    }
  }
}
