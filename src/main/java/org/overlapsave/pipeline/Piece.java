package org.overlapsave.pipeline;

import org.overlapsave.engine.Span;
import org.overlapsave.engine.Spectra;

/**
 * One launch, and where its results belong.
 *
 * @param filter its first filter's number in the bank
 * @param position its first sample's place in the run's window
 */
record Piece(Spectra spectra, Span span, Range.Scale scale, int filter, long position) {

  int rows() {
    return span.filterCount();
  }

  int count() {
    return span.count();
  }

  /** {@return a rectangle of this piece, clipped to it} */
  Piece part(int row, int height, int sample, int width) {
    Span part =
        new Span(
            span.signal(),
            span.signalLength(),
            span.first() + sample,
            Math.min(width, count() - sample),
            span.firstFilter() + row,
            Math.min(height, rows() - row),
            span.gain());
    return new Piece(spectra, part, scale, filter + row, position + sample);
  }
}
