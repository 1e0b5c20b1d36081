package org.overlapsave.internal.plan;

import java.util.EnumSet;
import java.util.Set;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/**
 * The arithmetic of a convolution, whatever its size: all that decides which kernels compute it.
 *
 * @param signal the signal's type on the device, which is no wider than the precision
 * @param precision that of the arithmetic and the output
 * @param complexFilters whether the taps have imaginary parts
 * @param filterLength the taps in each filter
 * @param decimation of this many samples, the first is kept
 * @param step what follows the convolution and the decimation
 */
public record Operation(
    SampleType signal,
    Precision precision,
    boolean complexFilters,
    int filterLength,
    int decimation,
    Step step,
    Set<Feature> features) {
  /** {@return the operation that stores one channel, whose signal and filters have one type} */
  public static Operation of(SampleType type, int filterLength, Post post) {
    return new Operation(
        type, type.precision(), type.complex(), filterLength, 1, Step.of(post), Set.of());
  }

  public Operation withFilterLength(int taps) {
    return new Operation(signal, precision, complexFilters, taps, decimation, step, features);
  }

  public Operation withStep(Step other) {
    return new Operation(
        signal, precision, complexFilters, filterLength, decimation, other, features);
  }

  public Operation withPrecision(Precision other) {
    return new Operation(signal, other, complexFilters, filterLength, decimation, step, features);
  }

  public Operation with(Feature feature) {
    Set<Feature> more = EnumSet.of(feature);
    more.addAll(features);
    return new Operation(signal, precision, complexFilters, filterLength, decimation, step, more);
  }

  public Operation without(Feature feature) {
    Set<Feature> fewer = EnumSet.noneOf(Feature.class);
    fewer.addAll(features);
    fewer.remove(feature);
    return new Operation(signal, precision, complexFilters, filterLength, decimation, step, fewer);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** {@return the segments that ride in one complex transform: two if all is real} */
  public int riders() {
    return signal.complex() || complexFilters ? 1 : 2;
  }

  /** {@return the type of the taps} */
  public SampleType taps() {
    return SampleType.of(precision, complexFilters);
  }

  /** {@return the type of the results} */
  public SampleType output() {
    return step.resultOf(SampleType.of(precision, riders() == 1));
  }

  /** {@return how far from a sample the step's neighbours lie, before decimation} */
  public long reach() {
    return (long) step.reach() * decimation;
  }

  /** {@return one less than the number of signal samples that an output sample depends on} */
  public long history() {
    return filterLength - 1 + 2 * reach();
  }

  /** {@return the samples, before decimation, from the first of {@code count} kept to the last} */
  public long extent(long count) {
    return count == 0 ? 0 : (count - 1) * decimation + 1;
  }
}
