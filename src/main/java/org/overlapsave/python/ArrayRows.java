package org.overlapsave.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.overlapsave.internal.host.InPlaceRows;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * The rows of a NumPy array of any size. Python keeps the array alive while they are in use.
 *
 * <p>A buffer holds less than 2 GiB, so the array comes in windows that overlap: window k starts k
 * GiB into it and is as long as a buffer can be. A stretch of up to 1 GiB lies within one of them.
 */
public final class ArrayRows implements InPlaceRows {
  /** The distance between the starts of windows. */
  public static final int WINDOW_STEP = 1 << 30;

  /** The size of a window that does not reach the array's end. */
  public static final int WINDOW_BYTES = Integer.MAX_VALUE - 15;

  private final SampleType type;
  private final int rows;
  private final long length;
  private final long pitch;
  private final Samples[] windows;

  /** {@code pitch} is the distance between the starts of rows, in samples. */
  public ArrayRows(SampleType type, int rows, long length, long pitch, ByteBuffer... windows) {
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
    long start = count == 0 ? 0 : (row * pitch + position) * bytes;
    return windows[(int) (start / WINDOW_STEP)].slice((int) (start % WINDOW_STEP) / bytes, count);
  }
}
