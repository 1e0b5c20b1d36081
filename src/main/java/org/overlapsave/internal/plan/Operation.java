package org.overlapsave.internal.plan;

import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/**
 * The arithmetic of a convolution, whatever the signal's length and the number of filters.
 *
 * @param signal the signal's type on the device, which is also the precision of the arithmetic
 * @param complexFilters whether the taps have imaginary parts
 * @param filterLength the taps in each filter
 * @param post the step after the convolution
 */
public record Operation(SampleType signal, boolean complexFilters, int filterLength, Post post) {

  /** {@return the operation whose signal and filters have one type} */
  public static Operation of(SampleType type, int filterLength, Post post) {
    return new Operation(type, type.complex(), filterLength, post);
  }

  public Precision precision() {
    return signal.precision();
  }

  /** {@return whether all is real, so that two segments ride in one complex transform} */
  public boolean paired() {
    return !signal.complex() && !complexFilters;
  }

  /** {@return the type of the samples that are stored} */
  public SampleType output() {
    return post.resultOf(SampleType.of(precision(), !paired()));
  }

  /** {@return one less than the number of signal samples that an output sample depends on} */
  public int memory() {
    return filterLength - 1 + 2 * post.reach();
  }
}
