package org.overlapsave.io;

import java.nio.channels.FileChannel;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.table.TableRow;

/** Takes the samples of a text file in their order, and stores them as doubles. */
final class TextSpool {
  private static final int BLOCK = 1 << 14;

  /** So few values may rise by chance. */
  private static final int FEWEST_RISING = 8;

  final Peak peak = new Peak("line");
  private final Store store;
  private final Samples block;
  private long length;
  private double first;
  private double last;
  private boolean fell;

  TextSpool(String name, FileChannel channel, boolean complex) {
    SampleType type = SampleType.of(Precision.DOUBLE, complex);
    store = new Store(name, channel, RowLayout.single(Encoding.of(type), RowLayout.UNKNOWN));
    block = Samples.allocate(type, BLOCK);
  }

  /**
   * Adds the sample in one cell, or in two if the second column is not negative.
   *
   * @return false if it is complex, and this spool is real
   */
  boolean add(TableRow row, int realColumn, int imaginaryColumn) {
    double[] both = imaginaryColumn < 0 ? row.complex(realColumn) : null;
    if (both != null && !block.type().complex()) {
      return false;
    }
    double re = finite(row, realColumn, both == null ? row.number(realColumn) : both[0]);
    double im =
        imaginaryColumn >= 0
            ? finite(row, imaginaryColumn, row.number(imaginaryColumn))
            : both == null ? 0 : finite(row, realColumn, both[1]);
    first = length == 0 ? re : first;
    fell |= length > 0 && re < last;
    last = re;
    block.set((int) (length++ % BLOCK), re, im);
    if (length % BLOCK == 0) {
      store.write(length - BLOCK, block);
    }
    return true;
  }

  long length() {
    return length;
  }

  /** {@return whether the real parts are like a time or an index} */
  boolean rises() {
    return length >= FEWEST_RISING && !fell && last > first;
  }

  /** {@return all samples, as so many interleaved rows} */
  Store finish(int rows) {
    int rest = (int) (length % BLOCK);
    store.write(length - rest, block.slice(0, rest));
    return store.as(new RowLayout(store.layout().encoding(), rows, length / rows, true));
  }

  private double finite(TableRow row, int column, double number) {
    if (!Double.isFinite(number)) {
      throw row.error(
          "%s in column %d; an FFT would spread it over a whole segment", number, column + 1);
    }
    peak.see(number, row.line());
    return number;
  }
}
