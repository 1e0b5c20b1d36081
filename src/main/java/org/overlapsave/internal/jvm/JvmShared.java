package org.overlapsave.internal.jvm;

import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;

/** The {@code shared} method: each product is transformed back while it is still in the cache. */
final class JvmShared implements JvmMethod {
  @Override
  public double passNanos() {
    return 2.6;
  }

  @Override
  public Footprint footprint(Plan plan) {
    return new Footprint(1, 0, 0);
  }

  @Override
  public long wantedBytes(Plan plan, Span span) {
    return 0;
  }

  @Override
  public void run(Segments segments, Products products, Scratch<Memory> scratch) {
    products.multiply(segments, segments::inverse);
  }
}
