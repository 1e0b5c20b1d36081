package org.overlapsave.sweep;

import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** A job of a sweep, whichever way it is computed. */
public record Case(
    Variant variant, Precision precision, int signalLength, int filterLength, int filterCount) {

  /** {@return the type of the signal, the filters and the output} */
  public SampleType type() {
    return variant.type(precision);
  }

  /** {@return the bytes that any method must move: the signal once and each output once} */
  public long leastBytes() {
    return signalLength * (filterCount + 1L) * type().bytes();
  }

  /** {@return the arithmetic that a device does for this case} */
  public Operation operation() {
    return variant.operation(precision, filterLength);
  }
}
