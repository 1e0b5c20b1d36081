package org.overlapsave.bench.library;

import org.overlapsave.model.Named;

/** The ways in which {@link OffGrid} times a job, each with the limit that it is held against. */
enum Interface implements Named {
  /**
   * The kernels of a convolution or the whole call of a search, with the data on the device. The
   * limit is the time to read the signal and write the output, so a search can beat it.
   */
  DEVICE,
  /** A search on a device that has the screen, against the same search without it. */
  SCREEN,
  /** From and to arrays, against the slower of the link and {@link #DEVICE}. */
  HOST,
  /** A short block of a convolution, against the link. */
  STREAM,
  /** The kernels of the plan that the library chose, against those of the best plan. */
  CHOICE,
  /** From and to NumPy's arrays, against {@link #HOST}. */
  PYTHON,
  /** A whole process, against the slower of {@link #HOST} and writing its output to the disk. */
  COMMAND
}
