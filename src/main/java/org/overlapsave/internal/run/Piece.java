package org.overlapsave.internal.run;

import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;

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
    Span part = span.part(row, height, sample, width);
    return new Piece(spectra, part, scale, filter + row, position + sample);
  }
}
