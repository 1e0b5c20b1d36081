package org.overlapsave.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.ChannelSource;
import org.overlapsave.model.FilterSource;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Sample files for tests, written and read without the product's code. */
public final class Fixtures {
  private Fixtures() {}

  public static Path raw(Path file, List<Samples> rows) throws IOException {
    SampleType type = rows.get(0).type();
    int length = rows.get(0).length();
    ByteBuffer bytes = little(new byte[rows.size() * length * type.bytes()]);
    for (int row = 0; row < rows.size(); row++) {
      rows.get(row).copyTo(Samples.of(type, bytes).slice(row * length, length));
    }
    return Files.write(file, bytes.array());
  }

  public static Samples raw(Path file, SampleType type) throws IOException {
    return Samples.of(type, little(Files.readAllBytes(file)));
  }

  /** Writes a version 1 file with any header, true or not. */
  public static Path npy(Path file, String descr, String shape, byte[] data) throws IOException {
    String header = "{'descr': " + descr + ", 'fortran_order': False, 'shape': " + shape + "}\n";
    ByteBuffer bytes = little(new byte[10 + header.length() + data.length]);
    bytes.put("\u0093NUMPY\1\0".getBytes(ISO_8859_1)).putShort((short) header.length());
    return Files.write(file, bytes.put(header.getBytes(ISO_8859_1)).put(data).array());
  }

  /** Returns re, im, re, im and so on for complex samples, and the values of real ones. */
  public static double[] parts(Samples samples) {
    return IntStream.range(0, samples.length())
        .boxed()
        .flatMapToDouble(
            i -> DoubleStream.of(samples.re(i), samples.im(i)).limit(samples.type().parts()))
        .toArray();
  }

  static ByteBuffer little(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static InputFile signalFile(
      Path file, @Nullable String columns, @Nullable Integer count, @Nullable Integer axis) {
    return new InputFile(
        InputFile.Purpose.SIGNAL,
        file,
        null,
        columns == null ? null : Columns.parse(columns),
        count,
        axis);
  }

  static InputFile filterFile(Path file, @Nullable String columns, @Nullable Integer count) {
    return new InputFile(
        InputFile.Purpose.FILTERS,
        file,
        null,
        columns == null ? null : Columns.parse(columns),
        count,
        null);
  }

  static JobInputs open(InputFile signal, InputFile filters, @Nullable Precision precision)
      throws IOException {
    return JobInputs.open(
        signal,
        filters,
        null,
        new ReadOptions(precision, null, false, signal.path().getParent(), Meter.NONE));
  }

  /** Opens a signal beside a filter of one tap. */
  static JobInputs open(InputFile signal, @Nullable Precision precision) throws IOException {
    Path tap = Files.writeString(signal.path().resolveSibling("tap.txt"), "1\n");
    return open(signal, filterFile(tap, null, null), precision);
  }

  /** Reads a whole signal with the product's code, channel by channel and in frames. */
  static List<Samples> channels(InputFile file, @Nullable Precision precision) throws IOException {
    try (JobInputs inputs = open(file, precision)) {
      ChannelSource source = inputs.signal().source();
      int length = (int) source.length();
      List<Samples> channels = Frames.allocate(source.type(), source.channels(), length);
      List<Samples> framed = Frames.allocate(source.type(), source.channels(), length);
      assertThat(inputs.signal().frames(length).read(framed)).isEqualTo(length);
      for (int c = 0; c < channels.size(); c++) {
        source.read(c, 0, channels.get(c).slice(0, length / 2));
        source.read(c, length / 2, channels.get(c).slice(length / 2, length - length / 2));
        assertThat(framed.get(c).buffer()).isEqualTo(channels.get(c).buffer());
      }
      return channels;
    }
  }

  static Samples signal(Path file, @Nullable Precision precision) throws IOException {
    List<Samples> channels = channels(signalFile(file, null, null, null), precision);
    assertThat(channels).hasSize(1);
    return channels.get(0);
  }

  static List<Samples> filters(Path file, @Nullable Integer count) throws IOException {
    return filters(filterFile(file, null, count));
  }

  /** Reads a bank with the product's code. */
  static List<Samples> filters(InputFile file) throws IOException {
    Path sample = Files.writeString(file.path().resolveSibling("sample.txt"), "1\n");
    try (JobInputs inputs = open(signalFile(sample, null, null, null), file, null)) {
      return filters(inputs);
    }
  }

  static List<Samples> filters(JobInputs inputs) {
    FilterSource source = inputs.filters();
    List<Samples> filters = new ArrayList<>();
    for (int f = 0; f < source.count(); f++) {
      filters.add(Samples.allocate(source.type(), source.length(f)));
      source.read(f, filters.get(f));
    }
    return filters;
  }

  /** Writes rows as {@code 1 2 / 3 4}, with both parts of complex samples. */
  static String text(List<Samples> rows) {
    return rows.stream()
        .map(
            row ->
                Arrays.stream(parts(row))
                    .mapToObj(
                        x ->
                            new BigDecimal(Float.toString((float) x))
                                .stripTrailingZeros()
                                .toPlainString())
                    .collect(Collectors.joining(" ")))
        .collect(Collectors.joining(" / "));
  }

  static OutputFile output(Path file) throws IOException {
    return new OutputFile(
        file, new OutputStyle(Format.of(file, null, ""), OutputStyle.Lines.SPACED), Meter.NONE);
  }
}
