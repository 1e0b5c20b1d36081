package org.overlapsave.internal.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Post;
import org.overlapsave.model.Samples;

/** One convolution of noise, in mode {@code same}, ready to be verified and timed. */
public final class Trial implements AutoCloseable {
  /** The step of a derivative, as in the original's programs. */
  public static final double STEP = -20;

  private static final int STRETCH = 8;

  private final String deviceName;
  private final Queue queue;
  private final Plan plan;
  private final NoiseSignal noise;
  private final List<Samples> filters;
  private final Spectra spectra;
  private final Span span;
  private final Plane plane;

  Trial(
      Device device,
      Queue queue,
      Plan plan,
      NoiseSignal noise,
      Memory signal,
      int length,
      List<Samples> filters,
      Plane plane) {
    this.deviceName = device.info().name();
    this.queue = queue;
    this.plan = plan;
    this.noise = noise;
    this.filters = filters;
    this.plane = plane;
    double gain = plan.job().post() == Post.DERIVATIVE ? 1 / (2 * STEP) : 1;
    int first = (plan.job().filterLength() - 1) / 2;
    this.span = new Span(signal, length, first, length, 0, filters.size(), gain);
    this.spectra = queue.prepare(plan, filters);
  }

  /** {@return the device's milliseconds for one run} */
  public double run() {
    return queue.timed(() -> queue.convolve(spectra, span, plane));
  }

  /**
   * Runs on poisoned output and checks the edges, some seams and the middle of the first, a middle
   * and the last filter.
   *
   * @return the relative L2 error of those samples
   * @throws WrongResultException if it is beyond the bound
   */
  public double verify() {
    int length = span.count();
    int hop = plan.hop();
    int segments = (length - 1) / hop;
    int count = Math.min(STRETCH, length);
    int[] starts =
        IntStream.of(0, hop, 2 * hop, segments / 2 * hop, segments * hop, length / 3, length)
            .map(centre -> Math.max(0, Math.min(length - count, centre - count / 2)))
            .distinct()
            .toArray();
    int[] rows = IntStream.of(0, filters.size() / 2, filters.size() - 1).distinct().toArray();
    return verify(rows, starts, count);
  }

  /** As {@link #verify}, for every sample. */
  public double verifyWhole() {
    return verify(IntStream.range(0, filters.size()).toArray(), new int[] {0}, span.count());
  }

  private double verify(int[] rows, int[] starts, int count) {
    queue.poison(plane.memory(), plane.pitch() * filters.size() * plane.type().bytes());
    queue.convolve(spectra, span, plane);
    int bytes = count * plane.type().bytes();
    ByteBuffer host = ByteBuffer.allocateDirect(rows.length * starts.length * bytes);
    int at = 0;
    for (int row : rows) {
      for (int start : starts) {
        queue.read(plane.from(row, start), 1, count, host.slice(at, bytes), count);
        at += bytes;
      }
    }
    queue.finish();

    Samples actual = Samples.of(plane.type(), host.order(ByteOrder.nativeOrder()));
    double error = 0;
    double size = 0;
    double typical = 0;
    at = 0;
    for (int row : rows) {
      typical += starts.length * count * typicalSquare(filters.get(row));
      for (int start : starts) {
        Samples expected = expected(row, start, count);
        error += Norms.squaredDistance(actual.slice(at, count), expected);
        size += Norms.squared(expected);
        at += count;
      }
    }
    double allowed = plan.job().precision().epsilon() * Math.sqrt(Math.max(size, typical));
    if (!(Math.sqrt(error) <= allowed)) {
      throw new WrongResultException(deviceName, Math.sqrt(error), allowed);
    }
    return Math.sqrt(error / (size > 0 ? size : typical));
  }

  /** The scale of the error bound for one sample. It still holds where a few samples cancel. */
  private double typicalSquare(Samples filter) {
    Post post = plan.job().post();
    double square = noise.power() * Norms.squared(filter);
    return switch (post) {
      case VALUE, MAGNITUDE -> square;
      case DERIVATIVE -> square / (STEP * STEP);
      case POWER -> 4 * square * square;
    };
  }

  private Samples expected(int row, int start, int count) {
    int first = span.first() + start;
    int from = Math.max(0, first - plan.job().filterLength());
    int to = Math.min(span.signalLength(), first + count + 1);
    Samples signal = noise.slice(from, Math.max(0, to - from));
    return Direct.convolve(signal, filters.get(row), first - from, count, plan.job().post(), STEP);
  }

  @Override
  public void close() {
    try (spectra) {
      queue.finish();
    }
  }
}
