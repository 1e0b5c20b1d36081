package org.overlapsave.io;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.overlapsave.io.OutputStyle.Lines;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.table.WholeFile;

/** Writes samples as text. All cores format pieces, which one thread writes in order. */
final class TextWriter implements SampleWriter {
  private static final int PIECE = 1 << 13;
  private static final int REHEARSED_LINES = 256;
  private static final int REHEARSED_PIECES = 3000;
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final int MOST_AHEAD = Math.min(32, 2 * CORES);

  /** A row, an index and two doubles, each with what follows it, after an empty line. */
  private static final int LONGEST_SAMPLE = 11 + 20 + 2 * 25 + 1;

  private final WholeFile out;
  private final TextFormat format;
  private final Deque<ForkJoinTask<ByteBuffer>> pending = new ArrayDeque<>();
  private final Deque<byte[]> spare = new ArrayDeque<>();
  private long written;

  /** Interleaved rows become columns. */
  TextWriter(WholeFile out, OutputStyle style, RowLayout layout) {
    this.out = out;
    char separator = style.format().separator();
    this.format =
        layout.interleaved()
            ? new TextFormat(separator, Lines.BARE, Long.MAX_VALUE, layout.rows())
            : new TextFormat(
                separator, style.lines(), layout.rows() == 1 ? Long.MAX_VALUE : layout.length(), 1);
  }

  @Override
  public void write(Samples samples) throws IOException {
    for (int done = 0; done < samples.length(); done += PIECE) {
      if (pending.size() == MOST_AHEAD) {
        writeOldest();
      }
      Samples piece = Samples.allocate(samples.type(), Math.min(PIECE, samples.length() - done));
      samples.slice(done, piece.length()).copyTo(piece);
      byte[] text = spare.isEmpty() ? new byte[PIECE * LONGEST_SAMPLE] : spare.remove();
      long start = written;
      pending.add(ForkJoinPool.commonPool().submit(() -> format.format(piece, start, text)));
      written += piece.length();
    }
  }

  @Override
  public void flush() throws IOException {
    while (!pending.isEmpty()) {
      writeOldest();
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // It wraps the whole of one of the spare arrays.
  private void writeOldest() throws IOException {
    ByteBuffer text = pending.remove().join();
    out.append(text);
    spare.add(text.array());
  }

  /**
   * Formats made-up samples on a spare core. While the JIT still profiles this code, cores that run
   * it together fight over the counters, and sixteen are slower than one.
   */
  static void rehearse(OutputStyle style) {
    if (CORES <= 2) {
      return;
    }
    ForkJoinPool.commonPool()
        .execute(
            () -> {
              SplittableRandom random = new SplittableRandom(0);
              byte[] text = new byte[REHEARSED_LINES * LONGEST_SAMPLE];
              for (int piece = 0; piece < REHEARSED_PIECES; piece++) {
                Samples samples =
                    Samples.allocate(
                        SampleType.of(Precision.SINGLE, piece % 4 > 0), REHEARSED_LINES);
                for (int i = 0; i < REHEARSED_LINES; i++) {
                  samples.set(i, Math.scalb(random.nextGaussian(), i % 64 - 32), (i - 64) / 64.0);
                }
                long rowLength = 1L << piece % 25;
                new TextFormat(style.format().separator(), style.lines(), rowLength, 1)
                    .format(samples, random.nextLong(9 * rowLength), text);
              }
            });
  }

  private record TextFormat(char separator, Lines lines, long rowLength, int columns) {
    ByteBuffer format(Samples samples, long start, byte[] text) {
      SampleType type = samples.type();
      Precision precision = type.precision();
      long row = start / rowLength;
      long index = start % rowLength;
      int column = (int) (start % columns);
      int at = 0;
      for (int i = 0, count = samples.length(); i < count; i++, index++) {
        if (index == rowLength) {
          row++;
          index = 0;
        }
        if (index == 0 && row > 0 && lines != Lines.BARE) {
          text[at++] = '\n';
        }
        if (lines == Lines.NUMBERED) {
          at = NumberOutput.outputLong(row, text, at);
          text[at++] = (byte) separator;
          at = NumberOutput.outputLong(index, text, at);
          text[at++] = (byte) separator;
        }
        at = put(digits(samples.re(i), precision), text, at);
        if (type.complex()) {
          text[at++] = (byte) separator;
          at = put(digits(samples.im(i), precision), text, at);
        }
        column = column + 1 == columns ? 0 : column + 1;
        text[at++] = (byte) (column == 0 ? '\n' : separator);
      }
      return ByteBuffer.wrap(text, 0, at);
    }
  }

  /** {@return the shortest decimal that reads back as the same number in this precision} */
  static String digits(double number, Precision precision) {
    return precision == Precision.SINGLE
        ? NumberOutput.toString((float) number, true)
        : NumberOutput.toString(number, true);
  }

  @SuppressWarnings("deprecation") // Right for ASCII, and the only copy that allocates nothing.
  private static int put(String digits, byte[] text, int at) {
    digits.getBytes(0, digits.length(), text, at);
    return at + digits.length();
  }
}
