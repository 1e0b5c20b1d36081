package org.overlapsave.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.overlapsave.internal.check.Scene;
import org.overlapsave.internal.check.ScreenProof;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** The part of {@code check} that holds the screen against the exact kernels, scene by scene. */
final class ScreenCheck {
  private static final String ROW = "%-9s %-9s %6s %13s  %-18s  %s%n";

  /** A search, with the number of filters and of events in its scenes. */
  private record Sized(Plan plan, int filters, int events) {}

  private final Device device;
  private final PrintWriter out;
  private final ScreenProof proof;
  private int passed;
  private int failed;
  private long decidedHits;

  ScreenCheck(Device device, PrintWriter out) {
    this.device = device;
    this.out = out;
    this.proof = new ScreenProof(device, Devices.select("jvm"));
    out.printf(ROW, "signal", "post", "taps", "screen_length", "scene", "result");
  }

  private static Plan search(
      SampleType type, Post post, int taps, int convLength, int screenLength) {
    Operation operation = Operation.of(type, taps, post).with(Feature.DETECT);
    if (!type.complex()) {
      operation = operation.with(Feature.CHANNELS).with(Feature.WITH_VALUE);
    }
    Method method = convLength <= Plan.LONGEST_LOCAL ? Method.SHARED : Method.FFT;
    return new Plan(operation, method, convLength, screenLength);
  }

  /** A few hundred hits. */
  void briefly(Precision precision) {
    prove(new Sized(search(SampleType.of(precision, true), Post.POWER, 421, 2048, 4096), 8, 8));
    if (precision == Precision.SINGLE) {
      prove(new Sized(search(SampleType.F32, Post.VALUE, 6000, 1 << 14, 1 << 15), 4, 4));
    }
  }

  /** More than 100,000 hits, through every form of the screen. */
  void fully() {
    List.of(
            new Sized(search(SampleType.CF32, Post.POWER, 421, 2048, 4096), 128, 96),
            new Sized(search(SampleType.CF32, Post.MAGNITUDE, 3073, 8192, 8192), 64, 48),
            new Sized(search(SampleType.F32, Post.VALUE, 1025, 4096, 16384), 64, 32),
            new Sized(search(SampleType.CF32, Post.POWER, 70_001, 1 << 17, 1 << 19), 12, 10),
            new Sized(search(SampleType.F32, Post.VALUE, 6000, 1 << 14, 1 << 15), 32, 32))
        .forEach(this::prove);
  }

  private void prove(Sized sized) {
    Operation operation = sized.plan().operation();
    for (Scene scene : Scene.values()) {
      out.printf(
          ROW,
          operation.signal().label(),
          operation.step().post().label(),
          operation.filterLength(),
          sized.plan().screenLength(),
          scene.label(),
          result(sized, scene));
    }
  }

  private String result(Sized sized, Scene scene) {
    Optional<String> obstacle = Planner.obstacle(device, sized.plan());
    if (obstacle.isPresent()) {
      return "skipped: " + obstacle.get();
    }
    try {
      ScreenProof.Outcome outcome =
          proof.verify(sized.plan(), scene, sized.filters(), sized.events());
      passed++;
      decidedHits += outcome.redone() < 1 ? outcome.hits() : 0;
      return String.format(
          Locale.ROOT, "the same %d hits, %.0f%% redone", outcome.hits(), 100 * outcome.redone());
    } catch (DeviceException e) {
      failed++;
      return "FAILED: " + e.getMessage();
    }
  }

  int passed() {
    return passed;
  }

  int failed() {
    return failed;
  }

  /** {@return the hits in searches that were not redone whole, which the screen had to find} */
  long decidedHits() {
    return decidedHits;
  }
}
