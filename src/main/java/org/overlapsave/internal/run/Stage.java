package org.overlapsave.internal.run;

import org.overlapsave.internal.plan.Plan;

/** What a run does with its pieces: store their samples, or search them. */
interface Stage {
  /** The filters and the samples of each that a piece has at most. */
  record Cut(int height, int width) {}

  /** {@return the size of the pieces at {@code position} of {@code count} samples} */
  Cut cut(Plan plan, int rows, long position, long count);

  /** Starts a piece. The result waits for it and takes what it made; pieces end in order. */
  Runnable start(Lane lane, Piece piece);
}
