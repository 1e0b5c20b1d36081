package org.overlapsave.internal.plan;

/** The part of the full convolution that is the output: a mode. */
public interface Framing {
  /** {@return the number, in the full convolution, of the first output sample} */
  long first(int taps, long signalLength);

  /** {@return the output samples, before decimation} */
  long count(int taps, long signalLength);

  /** {@return {@link #first} for a signal that is no shorter than the filter} */
  default int lead(int taps) {
    return (int) first(taps, taps);
  }
}
