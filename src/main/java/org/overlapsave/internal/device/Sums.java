package org.overlapsave.internal.device;

import java.util.List;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Precision;

/**
 * Sums of harmonics over results that are stored on a device. Sum j of the tile's row r in its
 * channel c is listed as row (j · channels + c) · rows + r, and has the threshold j · {@link
 * #thresholdsPerSum} + c · filterStep + r.
 *
 * @param pieces for each of {@link Harmonics#fractions}, a plane whose row (c · filters + f) ·
 *     shifts + s is channel c through filter f at shift s. Only what the tile needs has to exist.
 * @param tile the sums that are wanted, at most {@link #LONGEST} in a row
 * @param width if not 0, a hit may be left out when its row has a larger one on each side of it,
 *     and those two are at most 2 · width + 1 samples apart
 * @param acrossRows whether those two may be in any row of its channel
 */
public record Sums(
    Harmonics harmonics,
    List<Plane> pieces,
    int filters,
    int shifts,
    Tile tile,
    int filterStep,
    int width,
    boolean acrossRows) {
  /** Kernels multiply a sample's number by twice a count of harmonics in 32 bits. */
  public static final int LONGEST = 1 << 24;

  /** They multiply a filter's number by the square of that count. */
  public static final int MOST_FILTERS = 1 << 21;

  public int thresholdsPerSum() {
    return (tile.channels() - 1) * filterStep + tile.rows();
  }

  public Precision precision() {
    return pieces.get(0).type().precision();
  }
}
