package org.overlapsave.internal.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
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
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Scale;
import org.overlapsave.model.Samples;

/**
 * One convolution of noise, in mode {@code same}, ready to be verified and timed. It has whatever
 * its operation asks for: channels, shifts, rows out of order, or thresholds.
 */
public final class Trial implements AutoCloseable {
  /** The step of a derivative, as in the original's programs. */
  public static final double STEP = -20;

  private static final int STRETCH = 8;

  /** A wide check has this many rows and stretches in each, and sums about this many products. */
  private static final int WIDE_PLACES = 4;

  private static final int WIDE_PRODUCTS = 1 << 21;
  private static final int LONGEST_STRETCH = 4200;

  /** A scaled trial's filters count as 2 to this power times their taps, and its gain undoes it. */
  private static final int EXPONENT = 3;

  /** With shifts, the trial is this far into a signal. */
  private static final long TIME = 1L << 40;

  private final String deviceName;
  private final Queue queue;
  private final Operation operation;
  private final int hop;
  private final NoiseSignal noise;
  private final List<Samples> filters;
  private final Spectra spectra;
  private final Span span;
  private final Plane plane;

  /** The noise, where it is on the device, the filters, and where the output goes. */
  record Data(NoiseSignal noise, Memory signal, List<Samples> filters, Plane output) {}

  Trial(
      Device device,
      Queue queue,
      Plan plan,
      Data data,
      Tile size,
      boolean scaled,
      BiFunction<Queue, FilterRows, Spectra> prepare) {
    this.deviceName = device.info().name();
    this.queue = queue;
    this.operation = plan.operation();
    this.hop = Math.max(1, plan.hop() / operation.decimation());
    this.noise = data.noise();
    this.plane = data.output();
    int length = (int) operation.extent(size.count());
    int first = (operation.filterLength() - 1) / 2;
    double gain = 1 / operation.step().post().divisor(STEP);
    this.span =
        new Span(
            new Plane(data.signal(), operation.signal(), 0, Plan.aligned(length)),
            length,
            size.channels(),
            first,
            (int) size.count(),
            0,
            size.rows(),
            operation.has(Feature.PAIRED) ? size.rows() : 0,
            new Scale(gain, scaled ? -EXPONENT : 0, scaled),
            0,
            first + (operation.has(Feature.SHIFTED) ? TIME : 0));
    this.filters = data.filters();
    this.spectra = prepare.apply(queue, FilterRows.of(filters, this::entry));
  }

  private FilterRows.Entry entry(int filter) {
    int own = filter % span.filters();
    return new FilterRows.Entry(
        operation.has(Feature.SCATTERED) ? span.filters() - 1 - own : own,
        filter,
        span.scale().scaled() ? EXPONENT : 0,
        operation.has(Feature.SHIFTED) ? Frequency.of(filter + 1, 7.3) : Frequency.ZERO);
  }

  /** {@return the device's milliseconds for one run of an operation that stores} */
  public double run() {
    return queue.timed(() -> queue.convolve(spectra, span, plane, span.filters()));
  }

  /**
   * Runs on poisoned output and checks the edges, some seams and the middle of the first, a middle
   * and the last row.
   *
   * @return the relative L2 error of those samples
   * @throws WrongResultException if it is beyond the bound
   */
  public double verify() {
    int length = span.count();
    int segments = (length - 1) / hop;
    int count = Math.min(STRETCH, length);
    int[] starts =
        IntStream.of(0, hop, 2 * hop, segments / 2 * hop, segments * hop, length / 3, length)
            .map(centre -> Math.max(0, Math.min(length - count, centre - count / 2)))
            .distinct()
            .toArray();
    return verify(IntStream.of(0, rows() / 2, rows() - 1).distinct().toArray(), starts, count);
  }

  /**
   * As {@link #verify}, for a method whose seams are not known. It checks long stretches at both
   * ends and at random, and that no sample was left unwritten.
   */
  public double verifyWidely() {
    int affordable = WIDE_PRODUCTS / WIDE_PLACES / WIDE_PLACES / operation.filterLength();
    int count = Math.min(span.count(), Math.max(STRETCH, Math.min(LONGEST_STRETCH, affordable)));
    SplittableRandom random = new SplittableRandom(31L * operation.filterLength() + rows());
    double error = verify(places(rows() - 1, random), places(span.count() - count, random), count);
    // The poison is a NaN, which a user's step may also give.
    if (operation.step().user() == null) {
      double[] peaks =
          queue.peaks(plane, rows(), span.count(), Stretches.blocks(span.count(), span.count()));
      if (!Arrays.stream(peaks).allMatch(Double::isFinite)) {
        throw new WrongResultException(
            deviceName, "some samples were not written, or are not finite");
      }
    }
    return error;
  }

  private static int[] places(int last, SplittableRandom random) {
    return IntStream.concat(IntStream.of(0, last), random.ints(WIDE_PLACES - 2, 0, last + 1))
        .distinct()
        .toArray();
  }

  /** As {@link #verify}, for every sample, and also for an operation that lists hits. */
  public double verifyWhole() {
    if (operation.has(Feature.DETECT)) {
      List<Expected> rows =
          IntStream.range(0, rows()).mapToObj(row -> expected(row, 0, span.count())).toList();
      return HitsTrial.verify(deviceName, queue, spectra, span, rows);
    }
    return verify(IntStream.range(0, rows()).toArray(), new int[] {0}, span.count());
  }

  private int rows() {
    return span.channels() * span.filters();
  }

  private double verify(int[] rows, int[] starts, int count) {
    queue.poison(plane.memory(), plane.pitch() * rows() * plane.type().bytes());
    queue.convolve(spectra, span, plane, span.filters());
    int bytes = count * plane.type().bytes();
    ByteBuffer host = ByteBuffer.allocateDirect(rows.length * starts.length * bytes);
    int at = 0;
    for (int row : rows) {
      int stored = row - row % span.filters() + entry(row).row();
      for (int start : starts) {
        queue.read(plane.from(stored, start), 1, count, host.slice(at, bytes), count);
        at += bytes;
      }
    }
    queue.finish();

    Samples actual = Samples.of(plane.type(), host.order(ByteOrder.nativeOrder()));
    Errors errors = new Errors(deviceName, operation);
    at = 0;
    for (int row : rows) {
      for (int start : starts) {
        Expected expected = expected(row, start, count);
        for (int n = 0; n < count; n++, at++) {
          errors.add(expected, n, actual.re(at), actual.im(at));
        }
      }
    }
    return errors.relative();
  }

  private Expected expected(int row, int start, int count) {
    int channel = row / span.filters();
    int filter = channel * span.filterStep() + row % span.filters();
    int apart = operation.decimation();
    int reach = operation.step().reach();
    long before = (long) (start - reach) * apart;
    long first = span.first() + before;
    long from = Math.max(0, first - operation.filterLength());
    long to = Math.min(span.signalLength(), first + operation.extent(count + 2L * reach));
    Samples signal =
        noise.slice(channel * span.signal().pitch() + from, (int) Math.max(0, to - from));
    Samples y = Direct.samples(signal, filters.get(filter), first - from, count + 2 * reach, apart);
    Direct.turnBack(y, entry(filter).shift(), span.time() + before, apart);
    double square = noise.power() * Norms.squared(filters.get(filter));
    return operation.step().user() == null
        ? Expected.of(operation, y, square)
        : Expected.of(
            operation, y, square, samples -> queue.applyStep(operation, samples, filter, start));
  }

  @Override
  public void close() {
    try (spectra) {
      queue.finish();
    }
  }
}
