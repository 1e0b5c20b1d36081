package org.overlapsave.sweep;

import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.Named;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** The kinds of convolution that a sweep measures. */
public enum Variant implements Named {
  /** Complex signal and filters. */
  C2C,
  /** Real signal and filters. */
  R2R,
  /** {@link #C2C} followed by a derivative. */
  C2C_PP,
  /** {@link #R2R} followed by a derivative. */
  R2R_PP;

  /** The step of the derivative in the {@code -pp} variants. */
  public static final double STEP = -20;

  /** {@return the type of the signal, the filters and the output} */
  public SampleType type(Precision precision) {
    return SampleType.of(precision, this == C2C || this == C2C_PP);
  }

  /** {@return the step that follows the convolution} */
  public Post post() {
    return this == C2C_PP || this == R2R_PP ? Post.DERIVATIVE : Post.VALUE;
  }

  @Override
  public String toString() {
    return label();
  }

  /** {@return the arithmetic of this variant} */
  public Operation operation(Precision precision, int filterLength) {
    return Operation.of(type(precision), filterLength, post());
  }
}
