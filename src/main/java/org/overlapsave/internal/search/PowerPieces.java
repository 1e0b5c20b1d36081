package org.overlapsave.internal.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.SampleType;

/**
 * The layout of the powers that a tile of harmonic sums needs, in one buffer. It is either one
 * piece with all rows from sample 0 on, or a piece for each fraction k / H, which has that fraction
 * of the filters around the middle one and that fraction of the tile's samples.
 *
 * @param tile the sums that the pieces serve
 * @param numbers the size of the buffer
 */
record PowerPieces(Tile tile, List<Piece> pieces, long numbers) {
  /** Rows that are at least this long start on a cache line. */
  private static final int ALIGNED_FROM = 1024;

  /** The output of {@code part} lies in the buffer from number {@code offset} on, row by row. */
  record Piece(Tile part, long offset) {
    long pitch() {
      return part.count() < ALIGNED_FROM ? part.count() : Plan.aligned(part.count());
    }

    long numbers() {
      return (long) part.channels() * part.rows() * pitch();
    }

    /** {@return the plane of all the output, of which only this piece exists} */
    Plane plane(Memory memory, SampleType type, int rowsPerChannel) {
      long row = (long) part.channel() * rowsPerChannel + part.row();
      return new Plane(memory, type, offset - row * pitch() - part.position(), pitch());
    }
  }

  /** {@return one piece that serves all sums of a tile} */
  static PowerPieces whole(Tile tile) {
    Piece all =
        new Piece(
            new Tile(
                tile.channel(), tile.channels(), 0, tile.rows(), 0, tile.position() + tile.count()),
            0);
    return new PowerPieces(tile, List.of(all), all.numbers());
  }

  /**
   * {@return a piece for each fraction, for a tile of one channel}
   *
   * @param start where a piece starts that has to hold a given sample
   */
  static PowerPieces apart(
      Tile tile, List<Harmonics.Fraction> fractions, int shifts, LongUnaryOperator start) {
    int filters = tile.rows() / shifts;
    List<Piece> pieces = new ArrayList<>();
    long numbers = 0;
    for (Harmonics.Fraction fraction : fractions) {
      int first = fraction.filter(0, filters);
      int rows = (fraction.filter(filters - 1, filters) + 1 - first) * shifts;
      long from = start.applyAsLong(fraction.of(tile.position()));
      long count = fraction.of(tile.position() + tile.count() - 1) + 1 - from;
      Piece piece =
          new Piece(new Tile(tile.channel(), 1, first * shifts, rows, from, count), numbers);
      pieces.add(piece);
      numbers += Plan.aligned(piece.numbers());
    }
    return new PowerPieces(tile, pieces, numbers);
  }

  /** {@return the piece for one of the fractions} */
  Piece piece(int fraction) {
    return pieces.get(pieces.size() == 1 ? 0 : fraction);
  }

  /** {@return the layout for the most samples of a tile that fits a buffer, if any does} */
  static Optional<PowerPieces> longest(Tile tile, long room, Function<Tile, PowerPieces> layout) {
    PowerPieces best = null;
    for (long low = 1, high = tile.count(), count = high; low <= high; count = (low + high) / 2) {
      PowerPieces tried = layout.apply(tile.between(0, tile.position() + count));
      if (tried.numbers() <= room) {
        best = tried;
        low = count + 1;
      } else {
        high = count - 1;
      }
    }
    return Optional.ofNullable(best);
  }
}
