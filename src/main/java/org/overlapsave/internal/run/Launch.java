package org.overlapsave.internal.run;

import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Loudness;
import org.overlapsave.internal.scale.Scaling;

/**
 * A tile of a job, with its signal and its spectra on the device.
 *
 * @param loudness that of all the signal that the span can reach
 */
public record Launch(Job job, Tile tile, Spectra spectra, Span span, Loudness loudness) {
  /** {@code prepared} is the part of the job that the spectra are for. */
  static Launch of(Job job, Tile tile, Stretch stretch, Spectra spectra, Tile prepared) {
    Operation operation = job.operation();
    long first = job.first(tile);
    int filterStep = operation.has(Feature.PAIRED) ? prepared.rows() : 0;
    Scaling scaling = job.group().bank().scaling(operation.precision());
    Span span =
        new Span(
            stretch.plane(),
            stretch.length(),
            tile.channels(),
            (int) (first - stretch.start()),
            (int) tile.count(),
            (tile.channel() - prepared.channel()) * filterStep + tile.row() - prepared.row(),
            tile.rows(),
            filterStep,
            scaling.scale(stretch.loudness(), operation.signal().precision()),
            tile.position(),
            first);
    return new Launch(job, tile, spectra, span, stretch.loudness());
  }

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
