package org.overlapsave.internal.jvm;

import java.util.Map;
import java.util.Objects;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;

/** A way to convolve in Java. */
interface JvmMethod {
  Map<Method, JvmMethod> ALL = Map.of(Method.SHARED, new JvmShared(), Method.FFT, new JvmPlane());

  static JvmMethod of(Plan plan) {
    return Objects.requireNonNull(ALL.get(plan.method()));
  }

  /** {@return the nanoseconds for each point of a transform, apart from its stages} */
  double passNanos();

  Footprint footprint(Plan plan);

  /** {@return the scratch memory that it would like for a span} */
  long wantedBytes(Plan plan, Span span);

  /** Computes a span whose footprint fits the scratch memory. */
  void run(Segments segments, Products products, Scratch<Memory> scratch);
}
