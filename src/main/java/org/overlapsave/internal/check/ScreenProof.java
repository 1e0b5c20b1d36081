package org.overlapsave.internal.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Frequency;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Planner;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Scale;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Holds the screen against the exact kernels on one {@link Scene}. Each filter's threshold is a
 * hair under its largest response to the first event, so nearly every hit is one that the screen's
 * own error could hide.
 */
public final class ScreenProof {
  /** The exact transforms, or the screen's shorter ones, from one event to the next. */
  private static final int SPACING = 7;

  /** Little enough that long transforms go through their plane in several batches. */
  private static final long SCRATCH_BYTES = 192 << 20;

  /**
   * Noise has enough segments that a hit in {@link #SPARSE} samples leaves most of them unmarked.
   */
  private static final int NOISE_SAMPLES = 1 << 18;

  private static final int SPARSE = 1 << 17;
  private static final int DENSE = 1 << 9;
  private static final int NOISE_FILTERS = 3;

  /**
   * The hits, and the share of the search that was redone. A share of 1 proves nothing of the
   * screen.
   */
  public record Outcome(long hits, double redone) {}

  private final Device device;
  private final Device reference;

  /** {@code reference} works out the thresholds, in double precision. */
  public ScreenProof(Device device, Device reference) {
    this.device = device;
    this.reference = reference;
  }

  /**
   * Searches a scene with and without the plan's screen.
   *
   * @throws WrongResultException if the hits differ in any way
   */
  public Outcome verify(Plan plan, Scene scene, int filterCount, int events) {
    Operation operation = plan.operation();
    int taps = operation.filterLength();
    int longest = Math.max(plan.hop(), Math.min(plan.screenLength(), 2 * Plan.LONGEST_LOCAL));
    int period = Math.max(3 * taps, SPACING * operation.riders() * longest) + 1;
    List<Samples> filters = scene.filters(operation.taps(), taps, filterCount);
    Samples signal = scene.signal(operation.signal(), taps, period, events);
    // Noise has no event. Its threshold is one that it reaches about once in two periods.
    double[] magnitudes =
        scene == Scene.NOISE
            ? filters.stream()
                .mapToDouble(
                    h ->
                        Math.sqrt(
                            Norms.squared(h)
                                * 2
                                * Math.log(operation.riders() == 1 ? 2 * period : period / 8)))
                .toArray()
            : largestMagnitudes(operation, filters, signal.slice(0, period));
    double[] thresholds =
        DoubleStream.of(magnitudes).map(magnitude -> under(operation, magnitude)).toArray();
    return compare(device, plan, filters, signal, scene.scaled(), thresholds);
  }

  /**
   * The check that a screen's kernels must pass before use, for a plan with a few taps. It has few
   * hits, some just above their thresholds, and then so many that everything is redone.
   */
  public static void verifyOnNoise(Device device, Plan plan, boolean scaled) {
    Operation operation = plan.operation();
    int length = Math.max(plan.screenLength(), NOISE_SAMPLES) * operation.riders();
    Samples signal = Noise.signal(operation.signal(), length, 1);
    List<Samples> filters =
        Noise.filters(operation.taps(), operation.filterLength(), NOISE_FILTERS, 1);
    for (int count : new int[] {SPARSE, DENSE}) {
      double[] thresholds = new double[filters.size()];
      for (int f = 0; f < thresholds.length; f++) {
        Samples y = Direct.samples(signal, filters.get(f), operation.filterLength() - 1, count, 1);
        double largest =
            IntStream.range(0, count)
                .mapToDouble(
                    n ->
                        operation.step().ignoresPhase()
                            ? Math.sqrt(y.re(n) * y.re(n) + y.im(n) * y.im(n))
                            : y.re(n))
                .max()
                .orElseThrow();
        thresholds[f] = under(operation, largest);
      }
      compare(device, plan, filters, signal, scaled, thresholds);
    }
  }

  private static double under(Operation operation, double amplitude) {
    return Math.pow(amplitude * (1 - 2 * Scene.JITTER), operation.step().degree());
  }

  /** With {@link Feature#CHANNELS}, each half of the signal is one. */
  private static Outcome compare(
      Device device,
      Plan plan,
      List<Samples> filters,
      Samples signal,
      boolean scaled,
      double[] thresholds) {
    int channels = plan.operation().has(Feature.CHANNELS) ? 2 : 1;
    int length = signal.length() / channels;
    return run(
        device,
        plan,
        filters,
        signal,
        (queue, spectra, plane) -> {
          Plane rows = new Plane(plane.memory(), plane.type(), 0, length);
          Span span = valid(rows, channels, length, spectra, new Scale(1, 0, scaled));
          return ScreenTrial.verify(device.info().name(), queue, spectra, span, thresholds);
        });
  }

  private double[] largestMagnitudes(Operation search, List<Samples> filters, Samples signal) {
    Operation operation =
        Operation.of(
            SampleType.of(Precision.DOUBLE, signal.type().complex()),
            search.filterLength(),
            Post.MAGNITUDE);
    Samples wide = Samples.allocate(operation.signal(), signal.length());
    signal.copyTo(wide);
    Plan plan =
        Planner.rank(reference, operation, Tile.of(1, filters.size(), signal.length()), null, 0)
            .get(0);
    return run(
        reference,
        plan,
        filters,
        wide,
        (queue, spectra, plane) -> {
          Span span = valid(plane, 1, signal.length(), spectra, Scale.plain(1));
          long pitch = Plan.aligned(span.count());
          try (Memory memory = reference.allocate(pitch * filters.size() * Double.BYTES)) {
            Plane out = new Plane(memory, SampleType.F64, 0, pitch);
            queue.convolve(spectra, span, out, filters.size());
            return queue.peaks(
                out, filters.size(), span.count(), Stretches.blocks(span.count(), span.count()));
          }
        });
  }

  /**
   * {@return the span in which every tap meets the signal, so that a steady tone stays rejected}
   */
  private static Span valid(Plane signal, int channels, int length, Spectra spectra, Scale scale) {
    int first = spectra.plan().operation().filterLength() - 1;
    return new Span(
        signal,
        length,
        channels,
        first,
        length - first,
        0,
        spectra.filterCount(),
        0,
        scale,
        0,
        first);
  }

  @FunctionalInterface
  private interface Work<T> {
    T on(Queue queue, Spectra spectra, Plane signal);
  }

  private static <T> T run(
      Device device, Plan plan, List<Samples> filters, Samples signal, Work<T> work) {
    ByteBuffer bytes =
        ByteBuffer.allocateDirect(signal.length() * signal.type().bytes())
            .order(ByteOrder.nativeOrder());
    signal.copyTo(Samples.of(signal.type(), bytes));
    try (Memory memory = device.allocate(bytes.capacity());
        Queue queue = device.queue(SCRATCH_BYTES);
        Spectra spectra =
            queue.prepare(
                plan, FilterRows.of(filters, f -> new FilterRows.Entry(f, f, 0, Frequency.ZERO)))) {
      Plane plane = new Plane(memory, signal.type(), 0, signal.length());
      queue.write(bytes, signal.length(), plane, 1, signal.length());
      return work.on(queue, spectra, plane);
    }
  }
}
