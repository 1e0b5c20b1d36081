package org.overlapsave.model;

/**
 * Filters that are read when they are needed, such as a file too large for memory. A bank keeps no
 * copy of them, so they must stay as they are until it is closed.
 */
public interface FilterSource {
  /** {@return the type of their taps} */
  SampleType type();

  /** {@return the number of filters} */
  int count();

  /** {@return the taps in a filter} */
  int length(int filter);

  /**
   * Fills {@code into}, which has this source's type and the filter's length. Several threads may
   * call it at once, and a filter may be read more than once.
   */
  void read(int filter, Samples into);
}
