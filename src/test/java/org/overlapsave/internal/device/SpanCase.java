package org.overlapsave.internal.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Frequency;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.scale.Scale;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** One span on noise, held against the direct sum. It skips the bank's first filter. */
public record SpanCase(Plan plan, int signalLength, int first, int count, int filters) {
  private static final int MARGIN = 3;
  private static final double GAIN = 0.375;

  /** Makes a plan whose filters are as real or complex as its signal. */
  public static Plan plan(SampleType type, Post post, Method method, int convLength, int taps) {
    return new Plan(Operation.of(type, taps, post), method, convLength);
  }

  /** Lists shapes at the edges of a plan's arithmetic, and some drawn from a seed. */
  public static List<SpanCase> oddShapes(Plan plan, int drawn) {
    int most =
        Math.min(
            700,
            plan.convLength() - Plan.ALIGNMENT + 1 - 2 * plan.operation().step().post().reach());
    int hop = withTaps(plan, 64).hop();
    List<SpanCase> shapes =
        new ArrayList<>(
            List.of(
                new SpanCase(withTaps(plan, 1), 1, 0, 1, 1),
                new SpanCase(withTaps(plan, 1), 333, 0, 333, 2),
                new SpanCase(withTaps(plan, 97), 5, 0, 101, 2),
                new SpanCase(withTaps(plan, 64), hop + 1, 0, hop + 1, 1),
                new SpanCase(withTaps(plan, 64), 2 * hop + 1, 63, 2 * hop + 1, 2),
                new SpanCase(withTaps(plan, most), 900, most / 2, 900, 1)));
    SplittableRandom random = new SplittableRandom(plan.convLength());
    for (int i = 0; i < drawn; i++) {
      int taps = random.nextInt(1, Math.min(most, 200));
      int length = random.nextInt(1, Math.min(60_000, 9 * plan.convLength()));
      shapes.add(
          new SpanCase(
              withTaps(plan, taps), length, random.nextInt(taps), length, random.nextInt(1, 6)));
    }
    return shapes;
  }

  private static Plan withTaps(Plan plan, int taps) {
    return plan.with(plan.operation().withFilterLength(taps));
  }

  /** Checks the stored plane, the poison around it and, for real output, the hits. */
  public void verify(Device device, long scratchBytes) {
    Operation job = plan.operation();
    Samples signal = Noise.signal(job.signal(), signalLength, count);
    List<Samples> bank =
        Noise.filters(
            SampleType.of(job.precision(), job.complexFilters()),
            job.filterLength(),
            filters + 1,
            first);
    ByteBuffer input = direct((long) signalLength * job.signal().bytes());
    signal.copyTo(Samples.of(job.signal(), input));
    int pitch = count + MARGIN;
    int total = MARGIN + filters * pitch;
    ByteBuffer output = direct((long) total * job.output().bytes());
    try (Queue queue = device.queue(scratchBytes);
        Spectra spectra = queue.prepare(plan, rows(bank));
        Memory in = device.allocate(input.capacity());
        Memory out = device.allocate(output.capacity())) {
      Plane stored = new Plane(in, job.signal(), 0, signalLength);
      queue.write(input, signalLength, stored, 1, signalLength);
      queue.poison(out, out.bytes());
      Span span =
          new Span(
              stored, signalLength, 1, first, count, 1, filters, 0, Scale.plain(GAIN), 0, first);
      queue.convolve(spectra, span, new Plane(out, job.output(), MARGIN, pitch), filters);
      queue.read(new Plane(out, job.output(), 0, total), 1, total, output, total);
      queue.finish();

      Samples plane = Samples.of(job.output(), output);
      for (int i = 0; i < total; i++) {
        if (i % pitch < MARGIN) {
          assertThat(plane.re(i)).as("the poison at %d in %s", i, this).isNaN();
        }
      }
      for (int row = 0; row < filters; row++) {
        verifyRow(plane.slice(MARGIN + row * pitch, count), signal, bank.get(row + 1));
      }
      if (job.step().post() == Post.POWER) {
        try (Spectra searching = queue.prepare(plan.with(job.with(Feature.DETECT)), rows(bank))) {
          verifyHits(queue, searching, span, plane.slice(MARGIN, total - MARGIN), pitch);
        }
      }
    }
  }

  private static FilterRows rows(List<Samples> bank) {
    return FilterRows.of(bank, f -> new FilterRows.Entry(f, f, 0, Frequency.ZERO));
  }

  private void verifyRow(Samples actual, Samples signal, Samples filter) {
    Samples amplified = Samples.allocate(SampleType.CF64, signalLength);
    for (int i = 0; i < signalLength; i++) {
      amplified.set(i, GAIN * signal.re(i), GAIN * signal.im(i));
    }
    Post post = plan.operation().step().post();
    Samples expected = Direct.convolve(amplified, filter, first, count, post, 0.5);
    // ‖x‖ ‖h‖ is at most the design's ‖x‖ max|H|.
    double scale = Math.sqrt(Norms.squared(amplified) * Norms.squared(filter));
    double peak = 0;
    for (int i = 0; i < count; i++) {
      peak = Math.max(peak, Math.abs(expected.re(i)));
    }
    double factor = post == Post.POWER ? 2 * Math.sqrt(peak) : 1 + post.reach();
    assertThat(Math.sqrt(Norms.squaredDistance(actual, expected)))
        .as("the error of %s", this)
        .isLessThanOrEqualTo(plan.operation().precision().epsilon() * scale * factor);
  }

  /** The plane has passed, so its samples say what detection must find. */
  private void verifyHits(Queue queue, Spectra spectra, Span span, Samples plane, int pitch) {
    double[] thresholds = new double[filters];
    Arrays.setAll(thresholds, row -> 0.999 * plane.re(row * pitch + count / 2));
    queue.detect(spectra, span, thresholds, filters * count);
    Found found = queue.found();
    Map<Integer, Double> hits = new HashMap<>();
    for (int i = 0; i < found.hits().size(); i++) {
      assertThat(
              hits.put(
                  found.hits().row(i) * pitch + (int) found.hits().sample(i),
                  found.hits().statistic(i)))
          .isNull();
    }
    Map<Integer, Double> expected = new HashMap<>();
    for (int at = 0; at < plane.length(); at++) {
      if (plane.re(at) >= thresholds[at / pitch]) {
        expected.put(at, plane.re(at));
      }
    }
    assertThat(found.complete()).isTrue();
    assertThat(hits).as("the hits of %s", this).isNotEmpty().isEqualTo(expected);
    if (expected.size() > 1) {
      queue.detect(spectra, span, thresholds, expected.size() - 1);
      assertThat(queue.found())
          .extracting(Found::complete, Found::count)
          .containsExactly(false, (long) expected.size());
    }
  }

  private static ByteBuffer direct(long bytes) {
    return ByteBuffer.allocateDirect(Math.toIntExact(bytes)).order(ByteOrder.nativeOrder());
  }
}
