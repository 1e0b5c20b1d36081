package org.overlapsave.internal.jvm;

import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;

/** The {@code fft} method: all products go to the plane, then all come back. */
final class JvmPlane implements JvmMethod {
  private static final long CACHED_BYTES = Parallel.CORES * (4L << 20);

  @Override
  public double passNanos() {
    return 3.2;
  }

  @Override
  public Footprint footprint(Plan plan) {
    return new Footprint(1, plan.spectrumBytes(), 0);
  }

  /**
   * The plane is fastest while it stays in the caches, unless that would make each segment be
   * transformed again for more filters.
   */
  @Override
  public long wantedBytes(Plan plan, Span span) {
    return Math.max(CACHED_BYTES, Math.max(Parallel.CORES, span.filters()) * plan.spectrumBytes());
  }

  @Override
  public void run(Segments segments, Products products, Scratch<Memory> scratch) {
    Plan plan = segments.plan();
    Precision precision = plan.operation().precision();
    int parts = 2 * plan.convLength();
    int filters = segments.span().filters();
    int count = segments.transforms() * filters;
    JvmMemory plane = (JvmMemory) scratch.atLeast(count * plan.spectrumBytes());
    products.multiply(
        segments,
        (transform, filter, space) ->
            plane.put(
                precision,
                ((long) transform * filters + filter) * parts,
                parts,
                space.product(),
                0,
                1));
    products.forEach(
        plan,
        count,
        1,
        (space, product) -> {
          plane.get(precision, (long) product * parts, parts, space.product(), 0, 1);
          segments.inverse(product / filters, product % filters, space);
        });
  }
}
