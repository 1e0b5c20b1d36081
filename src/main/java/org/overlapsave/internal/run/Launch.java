package org.overlapsave.internal.run;

import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Loudness;

/**
 * A tile of a job, with its signal and its spectra on the device.
 *
 * @param loudness that of all the signal that the span can reach
 */
public record Launch(Job job, Tile tile, Spectra spectra, Span span, Loudness loudness) {
  /** {@return the rows in the tile, over all its channels} */
  public int rows() {
    return tile.channels() * tile.rows();
  }

  /** {@return where one of those rows belongs in the bank's output} */
  public int outputRow(int row) {
    return job.group()
        .outputRow(tile.channel() + row / tile.rows(), tile.row() + row % tile.rows());
  }

  /** {@return a part of {@link Span#size}} */
  public Launch part(Tile part) {
    return new Launch(job, tile.within(part), spectra, span.part(part, job.operation()), loudness);
  }
}
