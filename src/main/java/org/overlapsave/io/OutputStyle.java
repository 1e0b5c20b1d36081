package org.overlapsave.io;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * How an output is written.
 *
 * @param interleave whether rows take turns sample by sample, even if the format does not ask for
 *     it
 * @param clip whether integers saturate, where a sample beyond their range would be an error
 */
public record OutputStyle(Format format, Lines lines, boolean interleave, boolean clip) {
  /** How text is laid out, where a line holds one sample. */
  public enum Lines {
    /** Nothing but samples, as in the original's input. */
    BARE,
    /** An empty line between rows. */
    SPACED,
    /** Spaced, and each sample follows its row and its index, as in the original's output. */
    NUMBERED
  }

  public OutputStyle {
    interleave |= format == Format.WAV || format.sigmf();
  }

  /** One row after another, if the format allows. */
  public OutputStyle(Format format, Lines lines) {
    this(format, lines, false, false);
  }

  /**
   * {@return how the rows are stored} A file of floats may be wider than they are, but not
   * narrower.
   */
  RowLayout layout(String name, OutputShape shape) {
    SampleType result = shape.type();
    SampleType stored =
        format
            .raw()
            .orElse(format == Format.WAV ? SampleType.of(result.precision(), false) : result);
    boolean rounds =
        !stored.integer()
            && stored.precision() == Precision.SINGLE
            && result.precision() != Precision.SINGLE;
    if (rounds || (result.complex() && !stored.complex())) {
      throw new InputException(
          "%s cannot hold the result, which is %s in %s precision; name it .%s or .npy%s",
          name,
          result.complex() ? "complex" : "real",
          result.precision().label(),
          result.label(),
          rounds ? ", or give --precision single" : "");
    }
    if (clip && !stored.integer()) {
      throw new InputException("--clip goes with an output of integers, which %s is not", name);
    }
    return new RowLayout(
        Encoding.of(stored), shape.rows(), shape.length().orElse(RowLayout.UNKNOWN), interleave);
  }

  /** {@return what stands before the samples} Its size does not depend on their number. */
  ByteBuffer header(String name, OutputShape shape, RowLayout layout) {
    if (format != Format.NPY) {
      return format == Format.WAV
          ? Wav.header(name, layout, shape.recording())
          : ByteBuffer.allocate(0);
    }
    List<Long> axes = new ArrayList<>(shape.rowAxes());
    axes.add(interleave ? 0 : axes.size(), Math.max(0, layout.length()));
    return Npy.header(shape.type(), axes);
  }

  /** Refuses a sample that the format's integers cannot hold. */
  void requireRange(String name, int row, long position, Samples samples) {
    SampleType stored = format.raw().orElse(samples.type());
    if (clip || !stored.integer()) {
      return;
    }
    // Full scale itself may round to the largest integer.
    double most = 1 + Math.scalb(1.0, -Encoding.of(stored).scalar().bits);
    for (int i = 0, count = samples.length(); i < count; i++) {
      double size = Math.max(Math.abs(samples.re(i)), Math.abs(samples.im(i)));
      if (size > most) {
        throw new InputException(
            "%s holds -1 to 1, but sample %d of row %d reaches %.5g; scale the filters down, write floats, or give --clip",
            name, position + i, row, size);
      }
    }
  }
}
