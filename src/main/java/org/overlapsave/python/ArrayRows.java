package org.overlapsave.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.overlapsave.internal.host.InPlaceRows;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * The rows of a NumPy array of any size. Python keeps the array alive while they are in use.
 *
 * <p>A buffer holds less than 2 GiB, so memory is seen through windows that overlap: each starts 1
 * GiB after the last and is as long as a buffer can be. A stretch of up to 1 GiB lies within one.
 * Windows reach beyond the array, so that Python can make them once for many arrays.
 */
public final class ArrayRows implements InPlaceRows {
  /** The distance between the starts of windows. */
  public static final int WINDOW_STEP = 1 << 30;

  /** The size of a window, in whole samples of any type. */
  public static final int WINDOW_BYTES = Integer.MAX_VALUE - 15;

  private final SampleType type;
  private final int rows;
  private final long length;
  private final long pitch;
  private final long offset;
  private final Samples[] windows;

  /**
   * Shows an array that starts {@code offset} bytes into the first window. Its rows start {@code
   * pitch} samples apart.
   */
  public ArrayRows(
      SampleType type, int rows, long length, long pitch, long offset, ByteBuffer[] windows) {
    this.offset = offset;
    this.type = type;
    this.rows = rows;
    this.length = length;
    this.pitch = pitch;
    this.windows = new Samples[windows.length];
    for (int k = 0; k < windows.length; k++) {
      this.windows[k] = Samples.of(type, windows[k].order(ByteOrder.nativeOrder()));
    }
  }

  @Override
  public SampleType type() {
    return type;
  }

  @Override
  public int channels() {
    return rows;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public Samples at(int row, long position, int count) {
    int bytes = type.bytes();
    if ((long) count * bytes > WINDOW_STEP) {
      throw new InputException(
          "a row of %d samples is more than 1 GiB, too much at once; use shorter blocks", count);
    }
    Objects.checkIndex(row, rows);
    Objects.checkFromIndexSize(position, count, length);
    long start = count == 0 ? 0 : offset + (row * pitch + position) * bytes;
    return windows[(int) (start / WINDOW_STEP)].slice((int) (start % WINDOW_STEP) / bytes, count);
  }
}
