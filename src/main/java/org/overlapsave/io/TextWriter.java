package org.overlapsave.io;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.LongConsumer;
import org.overlapsave.io.OutputFile.Lines;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Turns stored rows into text. All cores format pieces, which one thread writes in order. */
record TextWriter(long rowLength, char separator, Lines lines) {
  private static final int PIECE = 1 << 13;
  private static final int MOST_AHEAD = 32;
  private static final int REHEARSED_LINES = 256;
  private static final int REHEARSED_PIECES = 3000;
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** A row, an index and two doubles, each with what follows it, after an empty line. */
  private static final int LONGEST_LINE = 11 + 20 + 2 * 25 + 1;

  void write(Store store, WritableByteChannel out, LongConsumer progress) throws IOException {
    long total = store.layout().samples();
    long pieces = (total + PIECE - 1) / PIECE;
    int ahead = (int) Math.min(pieces, Math.min(MOST_AHEAD, 2 * CORES));
    byte[][] texts = new byte[ahead][(int) Math.min(PIECE, total) * LONGEST_LINE];
    Deque<ForkJoinTask<ByteBuffer>> pending = new ArrayDeque<>();
    for (long piece = 0; piece < pieces + ahead; piece++) {
      if (piece >= ahead) {
        ByteBuffer text = pending.remove().join();
        while (text.hasRemaining()) {
          out.write(text);
        }
      }
      if (piece < pieces) {
        long start = piece * PIECE;
        int count = (int) Math.min(PIECE, total - start);
        byte[] text = texts[(int) (piece % ahead)];
        pending.add(
            ForkJoinPool.commonPool().submit(() -> format(read(store, start, count), start, text)));
        progress.accept(count);
      }
    }
  }

  /**
   * Formats made-up samples on a spare core. While the JIT still profiles this code, cores that run
   * it together fight over the counters, and sixteen are slower than one.
   */
  static void rehearse(char separator, Lines lines) {
    if (CORES <= 2) {
      return;
    }
    ForkJoinPool.commonPool()
        .execute(
            () -> {
              SplittableRandom random = new SplittableRandom(0);
              byte[] text = new byte[REHEARSED_LINES * LONGEST_LINE];
              for (int piece = 0; piece < REHEARSED_PIECES; piece++) {
                Samples samples =
                    Samples.allocate(
                        SampleType.of(Precision.SINGLE, piece % 4 > 0), REHEARSED_LINES);
                for (int i = 0; i < REHEARSED_LINES; i++) {
                  samples.set(i, Math.scalb(random.nextGaussian(), i % 64 - 32), (i - 64) / 64.0);
                }
                long rowLength = 1L << piece % 25;
                new TextWriter(rowLength, separator, lines)
                    .format(samples, random.nextLong(9 * rowLength), text);
              }
            });
  }

  private static Samples read(Store store, long start, int count) {
    Samples samples = Samples.allocate(store.layout().element().type, count);
    store.read(start, samples);
    return samples;
  }

  private ByteBuffer format(Samples samples, long start, byte[] text) {
    SampleType type = samples.type();
    Precision precision = type.precision();
    int count = samples.length();
    long row = start / rowLength;
    long index = start % rowLength;
    int at = 0;
    for (int i = 0; i < count; i++, index++) {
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
      text[at++] = '\n';
    }
    return ByteBuffer.wrap(text, 0, at);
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
