package org.overlapsave.model;

/** A way to compute overlap-save convolution. */
public enum Method implements Named {
  /** One kernel: only the signal, the filter spectra and the output touch device memory. */
  SHARED,
  /** As with an FFT library: the products pass through a plane in device memory. */
  FFT;

  @Override
  public String toString() {
    return label();
  }
}
