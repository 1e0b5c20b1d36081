package org.overlapsave.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.ChannelSource;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A signal that stays in its file, or is still in its pipe. */
public final class SignalInput {

  private final OpenInput input;
  private final SampleFile file;
  private final SampleType type;
  private final boolean narrows;
  private @Nullable Pipe pipe;

  SignalInput(OpenInput input, SampleFile file, Precision precision) throws IOException {
    this.input = input;
    this.file = file;
    this.type = file.encoding().signalType(precision);
    this.narrows = file.mayExceed(precision);
    if (file.ragged()) {
      throw new InputException(
          "%s has ragged channels, of %d to %d samples; pad them with zeros to one length, or run each alone",
          name(), file.lengths().getMin(), file.lengths().getMax());
    }
    if (narrows && file.textPeak() != null) {
      file.textPeak().requireSingle(name(), "the signal");
    }
    if (narrows && !piped() && (file.textPeak() == null || channels() > 1)) {
      scan();
    }
  }

  public String name() {
    return file.store().name();
  }

  public SampleType type() {
    return type;
  }

  public int channels() {
    return file.rows();
  }

  /** {@return the samples in each channel, unless only the end of a pipe will tell} */
  public OptionalLong length() {
    long length = file.length(0);
    return length == RowLayout.UNKNOWN ? OptionalLong.empty() : OptionalLong.of(length);
  }

  /** {@return whether it can only be read once, through {@link #frames}} */
  public boolean piped() {
    return input.pipe() != null;
  }

  /** {@return whether its channels take turns sample by sample, which suits {@link #frames}} */
  public boolean interleaved() {
    return file.store().layout().interleaved();
  }

  /** {@return the signal, to be read in any order} It must not be piped. */
  public ChannelSource source() throws IOException {
    if (piped()) {
      throw new InputException(
          "%s is a pipe, but this job needs the whole signal; save it to a file", name());
    }
    SampleFile rows = input.inRowOrder(file, type);
    return new StoredSignal(rows.reader(), type, rows.length(0), rows.rows());
  }

  /** {@return the signal, to be read once in blocks of up to so many samples of each channel} */
  public FrameSource frames(int block) {
    InputStream in = input.pipe();
    if (in == null) {
      return file.store().source();
    }
    pipe = new Pipe(name(), in, file.store().layout(), block);
    return narrows ? narrowing(pipe, block) : pipe;
  }

  /** Refuses a pipe that ended in the wrong place. Call it when all that came has been written. */
  public void requireCleanEnd() throws IOException {
    if (pipe != null) {
      pipe.requireCleanEnd();
    }
  }

  private void scan() throws IOException {
    List<Peak> peaks = newPeaks();
    file.store().copyTo(watching(peaks), wideType(), amount -> {});
    requireSingle(peaks);
  }

  /** A pipe cannot be scanned first. Only its end shows whether all of it was too small. */
  private FrameSource narrowing(FrameSource source, int block) {
    List<Samples> wide = Frames.allocate(wideType(), channels(), block);
    List<Peak> peaks = newPeaks();
    FrameSink watcher = watching(peaks);
    return rows -> {
      int count = source.read(wide);
      watcher.write(wide, count);
      requireSingle(count == 0 ? peaks : peaks.stream().filter(Peak::tooLarge).toList());
      for (int row = 0; row < rows.size(); row++) {
        wide.get(row).slice(0, count).copyTo(rows.get(row));
      }
      return count;
    };
  }

  private SampleType wideType() {
    return SampleType.of(Precision.DOUBLE, type.complex());
  }

  private List<Peak> newPeaks() {
    return IntStream.range(0, channels())
        .mapToObj(c -> new Peak(channels() == 1 ? "sample" : "channel " + c + ", sample"))
        .toList();
  }

  private static FrameSink watching(List<Peak> peaks) {
    return (rows, count) -> {
      for (int row = 0; row < rows.size(); row++) {
        peaks.get(row).see(rows.get(row).slice(0, count));
      }
    };
  }

  private void requireSingle(List<Peak> peaks) {
    peaks.forEach(
        peak -> peak.requireSingle(name(), channels() == 1 ? "the signal" : "the channel"));
  }

  private record StoredSignal(
      SampleFile.RowReader reader, SampleType type, long length, int channels)
      implements ChannelSource {
    @Override
    public void read(int channel, long position, Samples into) {
      reader.read(channel, position, into);
    }
  }
}
