package org.overlapsave.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.host.InPlaceRows;
import org.overlapsave.internal.host.NativeRows;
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
public final class ArrayRows implements InPlaceRows, NativeRows {
  /** The distance between the starts of windows. */
  public static final int WINDOW_STEP = 1 << 30;

  /** The size of a window, in whole samples of any type. */
  public static final int WINDOW_BYTES = Integer.MAX_VALUE - 15;

  private final SampleType type;
  private final int rows;
  private final long length;
  private final long pitch;
  private final long address;
  private final long origin;
  private final ByteBuffer[] buffers;
  private final Samples[] windows;

  /**
   * Shows an array at an address, through windows of which the first starts at {@code origin}. Its
   * rows start {@code pitch} samples apart.
   */
  public ArrayRows(
      SampleType type,
      int rows,
      long length,
      long pitch,
      long address,
      long origin,
      ByteBuffer[] windows) {
    this.type = type;
    this.rows = rows;
    this.length = length;
    this.pitch = pitch;
    this.address = address;
    this.origin = origin;
    this.buffers = windows.clone();
    this.windows = new Samples[windows.length];
    for (int k = 0; k < windows.length; k++) {
      this.windows[k] = Samples.of(type, windows[k].order(ByteOrder.nativeOrder()));
    }
  }

  private ArrayRows(ArrayRows like, long address) {
    this.type = like.type;
    this.rows = like.rows;
    this.length = like.length;
    this.pitch = like.pitch;
    this.address = address;
    this.origin = like.origin;
    this.buffers = like.buffers;
    this.windows = like.windows;
  }

  /** {@return an array of the same layout at another address, if these windows show it} */
  @Nullable ArrayRows movedTo(long other) {
    long offset = other - origin;
    boolean shown =
        offset >= 0
            && offset % type.bytes() == 0
            && (offset + bytes()) / WINDOW_STEP < windows.length;
    return shown ? new ArrayRows(this, other) : null;
  }

  /** {@return whether the two may share memory, going by their bounds} */
  boolean overlaps(ArrayRows other) {
    return address < other.address + other.bytes() && other.address < address + bytes();
  }

  private long bytes() {
    return ((rows - 1) * pitch + length) * type.bytes();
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
  public long pitch() {
    return pitch;
  }

  @Override
  public void forEach(int first, int count, long position, Rectangle rectangle) {
    Objects.checkFromIndexSize(first, count, rows);
    int height = (int) Math.max(1, WINDOW_STEP / 2 / (pitch * type.bytes()));
    for (int done = 0; done < count; done += height) {
      long start = start(first + done, position);
      ByteBuffer window =
          buffers[(int) (start / WINDOW_STEP)].duplicate().order(ByteOrder.nativeOrder());
      rectangle.visit(
          done, Math.min(height, count - done), window.position((int) (start % WINDOW_STEP)));
    }
  }

  /** {@return the bytes from the start of the first window to a sample} */
  private long start(int row, long position) {
    return address - origin + (row * pitch + position) * type.bytes();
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
    long start = count == 0 ? 0 : start(row, position);
    return windows[(int) (start / WINDOW_STEP)].slice((int) (start % WINDOW_STEP) / bytes, count);
  }
}
