package org.overlapsave.internal.plan;

/** What an operation asks of the kernels beyond one channel, stored. Each is a build option. */
public enum Feature {
  /** There is more than one channel. */
  CHANNELS,
  /** Each channel has filters of its own. */
  PAIRED,
  /** The filters carry frequency shifts, and the output must be turned back. */
  SHIFTED,
  /** The filters do not follow each other in the output, so each names its row. */
  SCATTERED,
  /** The samples that reach a threshold are listed, and nothing is stored. */
  DETECT,
  /** A hit carries its convolved sample. */
  WITH_VALUE
}
