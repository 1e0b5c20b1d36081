package org.overlapsave.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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

  static Reading reading(Path file, @Nullable Precision precision) {
    return new Reading(Format::of, precision, null, file.getParent(), Meter.NONE);
  }

  /** Reads a whole signal with the product's code. */
  static Samples signal(Path file, @Nullable Precision precision) throws IOException {
    Path tap = Files.writeString(file.resolveSibling("tap.txt"), "1\n");
    try (Inputs inputs = Inputs.open(file, tap, null, reading(file, precision))) {
      Samples samples = Samples.allocate(inputs.signal().type(), (int) inputs.signal().length());
      inputs.signal().read(0, samples);
      return samples;
    }
  }

  /** Reads a bank with the product's code. */
  static List<Samples> filters(Path file, @Nullable Integer count) throws IOException {
    Path sample = Files.writeString(file.resolveSibling("sample.txt"), "1\n");
    try (Inputs inputs = Inputs.open(sample, file, count, reading(file, null))) {
      return inputs.filters();
    }
  }
}
