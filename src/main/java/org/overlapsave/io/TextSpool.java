package org.overlapsave.io;

import java.util.function.ObjLongConsumer;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.table.TableRow;

/** Takes the samples of a text file in their order, and passes them on as doubles. */
final class TextSpool {
  private static final int BLOCK = 1 << 14;

  /** So few values may rise by chance. */
  private static final int FEWEST_RISING = 8;

  final Peak peak = new Peak("line");
  private final ObjLongConsumer<Samples> drain;
  private final Samples block;
  private long length;
  private long drained;
  private double first;
  private double last;
  private boolean fell;

  /** The drain gets each block of samples, with the index of its first. */
  TextSpool(boolean complex, ObjLongConsumer<Samples> drain) {
    this.drain = drain;
    this.block = Samples.allocate(SampleType.of(Precision.DOUBLE, complex), BLOCK);
  }

  Encoding encoding() {
    return Encoding.of(block.type());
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
    block.set((int) (length++ - drained), re, im);
    if (length - drained == BLOCK) {
      flush();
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

  void flush() {
    drain.accept(block.slice(0, (int) (length - drained)), drained);
    drained = length;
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
