package org.overlapsave.internal.device;

/**
 * The samples that one launch computes. With x the signal, zero outside its length, they are
 *
 * <pre>y[n] = gain * sum over k of h[k] * x[first + n - k],  0 &lt;= n &lt; count</pre>
 *
 * for {@code filterCount} filters h from {@code firstFilter} on, followed by the job's
 * post-processing. The derivative is y[n + 1] - y[n - 1]: its divisor belongs in {@code gain}. The
 * gain is applied to the signal, before any sum.
 */
public record Span(
    Memory signal,
    int signalLength,
    int first,
    int count,
    int firstFilter,
    int filterCount,
    double gain) {

  /** The most samples in the signal or in a row of output; kernels index a row with 32 bits. */
  public static final int LONGEST = (1 << 30) + (1 << 24);

  /** {@return a rectangle of this span, clipped to it} */
  public Span part(int row, int height, int sample, long width) {
    return new Span(
        signal,
        signalLength,
        first + sample,
        (int) Math.min(width, count - sample),
        firstFilter + row,
        Math.min(height, filterCount - row),
        gain);
  }
}
