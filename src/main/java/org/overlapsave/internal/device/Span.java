package org.overlapsave.internal.device;

import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Scale;

/**
 * The samples that a device computes in one go. With x a channel, zero outside its length, h one of
 * the filters and D the decimation, they are
 *
 * <pre>y[n] = gain * sum over k of h[k] * x[first + n * D - k],  0 &lt;= n &lt; count</pre>
 *
 * followed by the operation's step. The derivative is y[n + 1] - y[n - 1]: its divisor belongs in
 * the gain.
 *
 * @param signal a row for each channel
 * @param firstFilter the first filter's index in the spectra
 * @param filters the filters that each channel goes through
 * @param filterStep channel c has the filters from {@code firstFilter + c * filterStep} on
 * @param origin the number of y[0] in the user's output
 * @param time the number of y[0] in the full convolution of the user's whole signal
 */
public record Span(
    Plane signal,
    int signalLength,
    int channels,
    int first,
    int count,
    int firstFilter,
    int filters,
    int filterStep,
    Scale scale,
    long origin,
    long time) {
  /** The most samples in the signal or in a row of output; kernels index a row with 32 bits. */
  public static final int LONGEST = (1 << 30) + (1 << 24);

  /** {@return its size, with its own first channel, filter and sample as the origin} */
  public Tile size() {
    return Tile.of(channels, filters, count);
  }

  /** {@return the filters from its first channel's first to its last channel's last} */
  public int filterCount() {
    return (channels - 1) * filterStep + filters;
  }

  /** {@return a part of {@link #size}} */
  public Span part(Tile tile, Operation operation) {
    int later = (int) (tile.position() * operation.decimation());
    return new Span(
        signal.from(tile.channel(), 0),
        signalLength,
        tile.channels(),
        first + later,
        (int) tile.count(),
        firstFilter + tile.channel() * filterStep + tile.row(),
        tile.rows(),
        filterStep,
        scale,
        origin + tile.position(),
        time + later);
  }
}
