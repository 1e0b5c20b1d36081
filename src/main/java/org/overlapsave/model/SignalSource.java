package org.overlapsave.model;

/** A signal that is read piece by piece, such as a file too large for memory. */
public interface SignalSource {
  /** {@return the type of its samples} */
  SampleType type();

  /** {@return the number of samples} */
  long length();

  /**
   * Fills {@code into}, which has this source's type, with the samples from {@code position} on.
   * Several threads may call it at once, and a stretch may be read more than once.
   */
  void read(long position, Samples into);
}
