package org.overlapsave.internal.jvm;

import java.util.Arrays;
import org.overlapsave.internal.device.Found;
import org.overlapsave.model.Precision;

/** Keeps the samples that reach their row's threshold once both are rounded to the precision. */
final class Detection implements Segments.Output {
  private final boolean single;
  private final double[] thresholds;
  private final int capacity;
  private int[] rows = {};
  private int[] samples = {};
  private double[] values = {};
  private int size;
  private volatile boolean overflowed;

  Detection(Precision precision, double[] thresholds, int capacity) {
    this.single = precision == Precision.SINGLE;
    this.thresholds = thresholds;
    this.capacity = capacity;
  }

  @Override
  public void take(int row, int sample, int count, double[] parts, int start, int stride) {
    double threshold = rounded(thresholds[row]);
    for (int i = 0; i < count; i++) {
      if (rounded(parts[start + i * stride]) >= threshold) {
        if (!overflowed) {
          keep(row, sample + i, count - i, parts, start + i * stride, stride);
        }
        return;
      }
    }
  }

  private synchronized void keep(
      int row, int sample, int count, double[] parts, int start, int stride) {
    double threshold = rounded(thresholds[row]);
    for (int i = 0; i < count; i++) {
      double value = rounded(parts[start + i * stride]);
      if (value >= threshold) {
        if (size == capacity) {
          overflowed = true;
          return;
        }
        if (size == rows.length) {
          resize((int) Math.min(capacity, 2L * size + 64));
        }
        rows[size] = row;
        samples[size] = sample + i;
        values[size++] = value;
      }
    }
  }

  private double rounded(double value) {
    return single ? (float) value : value;
  }

  private void resize(int length) {
    rows = Arrays.copyOf(rows, length);
    samples = Arrays.copyOf(samples, length);
    values = Arrays.copyOf(values, length);
  }

  synchronized Found found() {
    resize(size);
    return new Found(rows, samples, values, !overflowed);
  }
}
