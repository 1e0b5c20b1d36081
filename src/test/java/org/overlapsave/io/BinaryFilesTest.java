package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.overlapsave.io.Fixtures.parts;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.model.ChannelSource;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

class BinaryFilesTest {
  @TempDir Path folder;

  @Test
  void readsEveryLayoutThatNumpyWrites() throws Exception {
    Python.run("numpy", "src/test/python/npy_files.py", folder);
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.filter(file -> file.toString().endsWith(".npy")).toList();
    }
    assertThat(files).hasSize(14 * 2 * 2 * 3);
    for (Path file : files) {
      Samples expected = Fixtures.raw(Path.of(file + ".values"), SampleType.CF64);
      List<Samples> rows = Fixtures.filters(file, null);
      boolean wide = file.getFileName().toString().matches("([iu][48]|f8|c16)-.*");
      assertThat(rows).hasSize(3);
      for (int row = 0; row < 3; row++) {
        assertThat(rows.get(row).type().precision() == Precision.DOUBLE).isEqualTo(wide);
        assertThat(Norms.squaredDistance(rows.get(row), expected.slice(5 * row, 5)))
            .as("%s", file)
            .isZero();
      }
    }
  }

  @Test
  void writesTheBytesThatNumpyReads() throws Exception {
    for (SampleType type : SampleType.FLOATING.toArray(SampleType[]::new)) {
      Path file = folder.resolve(type.label() + ".npy");
      OutputShape shape =
          type.complex()
              ? new OutputShape(type, List.of(2L), 1)
              : new OutputShape(type, List.of(), 2);
      try (OutputFile out = Fixtures.output(file)) {
        out.fill(
            shape,
            sink -> {
              sink.write(0, 1, Samples.complex(new float[] {3, -4}));
              sink.write(0, 0, Samples.complex(new float[] {1, 2}));
            });
        out.commit();
      }
      assertThat((Files.size(file) - 2L * type.bytes()) % 64).isZero();
    }
    String script =
        """
        import numpy, sys
        for name in "f32", "f64", "cf32", "cf64":
            array = numpy.load(f"{sys.argv[1]}/{name}.npy", mmap_mode="r")
            print(array.dtype, array.tolist())
        """;
    assertThat(Python.run("numpy", "-c", script, folder).lines())
        .containsExactly(
            "float32 [1.0, 3.0]",
            "float64 [1.0, 3.0]",
            "complex64 [[(1+2j)], [(3-4j)]]",
            "complex128 [[(1+2j)], [(3-4j)]]");
  }

  @Test
  void threadsReadAnyStretch() throws IOException {
    Samples stored = Noise.signal(SampleType.CF32, 300_000, 1);
    Path file = Fixtures.raw(folder.resolve("SIGNAL.CF32"), List.of(stored));
    Path tap = Fixtures.raw(folder.resolve("tap.f64"), List.of(Samples.real(new double[] {1})));
    try (JobInputs inputs =
        Fixtures.open(
            Fixtures.signalFile(file, null, null, null),
            Fixtures.filterFile(tap, null, null),
            null)) {
      ChannelSource source = inputs.signal().source();
      assertThat(inputs.signal().type()).isEqualTo(SampleType.CF64);
      IntStream.range(0, 8)
          .parallel()
          .forEach(
              i -> {
                Samples part = Samples.allocate(SampleType.CF64, 150_001);
                source.read(9973L * i, part);
                assertThat(Norms.squaredDistance(part, stored.slice(9973 * i, 150_001))).isZero();
              });
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '<f4'          | (5,)                       | 16 | is cut off
          '<f4'          | (3,)                       | 16 | has data after its array
          '<f4'          | (1000000000000,)           | 16 | promises shape (1000000000000,)
          '<f4'          | (4294967296, 4294967296)   | 0  | more samples than any file holds
          '<f4'          | (99999999999999999999999,) | 0  | more samples than any file holds
          '<f4'          | (0,)                       | 0  | is empty
          '<f4'          | (-4,)                      | 16 | no valid 'shape'
          '<f4'          | (2, 2, 2)                  | 32 | two dimensions at most
          '<f4'          | (3, 2)                     | 24 | --channel-axis 1
          '<f16'         | (1,)                       | 16 | samples of type '<f16'
          '<M8[ns]'      | (2,)                       | 16 | samples of type '<M8[ns]'
          [('a', '<f4')] | (4,)                       | 16 | holds records
          """)
  void refusesBadHeaders(String descr, String shape, int bytes, String cause) throws IOException {
    Path file = Fixtures.npy(folder.resolve("bad.npy"), descr, shape, new byte[bytes]);
    assertRefused(file, null, cause);
  }

  @Test
  void refusesAFileThatIsCutOffAnywhere() throws IOException {
    Path file = Fixtures.npy(folder.resolve("cut.npy"), "'<f4'", "(2L, 1L)", new byte[8]);
    assertThat(Fixtures.signal(file, null).length()).isEqualTo(2);
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertRefused(file, null, length == 0 ? "empty" : length < 6 ? "not an NPY" : "cut off");
    }
    assertRefused(Files.write(folder.resolve("cut.cf32"), new byte[12]), null, "cut off");
    assertRefused(Files.write(folder.resolve("misnamed.f32"), whole), null, "name it .npy");
    assertRefused(Files.write(folder.resolve("sound.wav"), whole), null, "name it .npy");
    assertRefused(Files.write(folder.resolve("capture.bin"), whole), null, "--signal-format");
    assertRefused(folder.resolve("missing.npy"), null, "does not exist");
  }

  @Test
  void roundsLongIntegersOnlyWhenAsked() throws IOException {
    byte[] data =
        Fixtures.little(new byte[16]).putLong(Long.MIN_VALUE).putLong((1L << 53) + 1).array();
    Path file = Fixtures.npy(folder.resolve("long.npy"), "'<i8'", "(2,)", data);
    assertRefused(file, null, "position 1 has more digits");
    assertThat(parts(Fixtures.signal(file, Precision.DOUBLE))).containsExactly(-0x1p63, 0x1p53);
  }

  @Test
  void narrowsOnlyWhatSinglePrecisionHolds() throws IOException {
    Path file = folder.resolve("wide.f64");
    Fixtures.raw(file, List.of(Samples.real(new double[] {1, -1e39})));
    assertRefused(file, Precision.SINGLE, "sample 1: the largest number");
    Fixtures.raw(file, List.of(Samples.real(new double[] {0, 1e-39})));
    assertRefused(file, Precision.SINGLE, "too small for single precision");
  }

  @Test
  void aRawOutputIsNeverNarrowerThanTheResult() throws IOException {
    try (OutputFile out = Fixtures.output(folder.resolve("out.f32"))) {
      assertThatThrownBy(() -> out.fill(new OutputShape(SampleType.CF32, List.of(), 1), sink -> {}))
          .hasMessageContaining("name it .cf32");
      assertThatThrownBy(() -> out.fill(new OutputShape(SampleType.F64, List.of(), 1), sink -> {}))
          .hasMessageContaining("--precision single");
      assertThatThrownBy(
              () ->
                  out.fill(
                      new OutputShape(SampleType.F32, List.of(1L << 30), 1L << 62), sink -> {}))
          .hasMessageContaining("free");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void threadsWriteAndReadManyShortRowsInAnyOrder() throws IOException {
    List<Samples> rows = Noise.filters(SampleType.F32, 37, 3000, 1);
    List<Integer> order =
        IntStream.range(0, 3000).map(i -> i < 2000 ? i : 2000 + i * 7 % 1000).boxed().toList();
    Path file = folder.resolve("rows.npy");
    try (OutputFile out = Fixtures.output(file)) {
      out.fill(
          new OutputShape(SampleType.F32, List.of(3000L), 37),
          sink -> order.parallelStream().forEach(row -> sink.write(row, 0, rows.get(row))));
      out.commit();
    }
    Samples stored = Fixtures.raw(file, SampleType.F32).slice(32, 3000 * 37);
    assertThat(stored.split(3000))
        .map(Samples::buffer)
        .isEqualTo(rows.stream().map(Samples::buffer).toList());
    try (JobInputs inputs = Fixtures.open(Fixtures.signalFile(file, null, null, null), null)) {
      ChannelSource source = inputs.signal().source();
      order.parallelStream()
          .forEach(
              row -> {
                Samples read = Samples.allocate(SampleType.F32, 37);
                source.read(row, 0, read);
                assertThat(read.buffer()).isEqualTo(rows.get(row).buffer());
              });
    }
  }

  @Test
  void aColumnOfTapsNeedsItsCount() throws IOException {
    byte[] data = Fixtures.little(new byte[12]).putFloat(1).putFloat(2).putFloat(3).array();
    Path file = Fixtures.npy(folder.resolve("column.npy"), "'<f4'", "(3, 1)", data);
    assertThatThrownBy(() -> Fixtures.filters(file, null))
        .hasMessageContaining("--filter-count 1 or 3");
    assertThat(Fixtures.text(Fixtures.filters(file, 1))).isEqualTo("1 2 3");
    assertThat(Fixtures.text(Fixtures.filters(file, 3))).isEqualTo("1 / 2 / 3");
  }

  @Test
  void readsChannelsAndArchivesThatNumpyWrites() throws Exception {
    String script =
        """
        import numpy as np, os, sys
        os.chdir(sys.argv[1])
        x = np.arange(10, dtype="i2").reshape(2, 5)
        np.save("c.npy", x); np.save("f.npy", np.asfortranarray(x))
        np.save("ct.npy", x.T.copy()); np.save("ft.npy", x.T)
        arrays = dict(z=np.float32([1, 2, 3]), a=np.int8([[4], [5]]), m=np.complex64([6j]))
        np.savez("plain.npz", **arrays); np.savez_compressed("packed.npz", **arrays)
        np.savez("even.npz", *x); np.savez("table.npz", bank=x)
        """;
    Python.run("numpy", "-c", script, folder);
    for (String name : List.of("c.npy", "f.npy", "ct.npy", "ft.npy", "even.npz")) {
      InputFile file =
          Fixtures.signalFile(folder.resolve(name), null, null, name.contains("t.") ? 1 : null);
      assertThat(Fixtures.text(Fixtures.channels(file, null))).isEqualTo("0 1 2 3 4 / 5 6 7 8 9");
    }
    for (String name : List.of("plain.npz", "packed.npz")) {
      assertThat(Fixtures.text(Fixtures.filters(folder.resolve(name), null)))
          .isEqualTo("1 0 2 0 3 0 / 4 0 5 0 / 0 6");
    }
    assertRefused(folder.resolve("plain.npz"), null, "ragged channels, of 1 to 3 samples");
    assertRefused(folder.resolve("table.npz"), null, "has shape (2, 5)");
    byte[] archive = Files.readAllBytes(folder.resolve("even.npz"));
    assertRefused(
        Files.write(folder.resolve("cut.npz"), Arrays.copyOf(archive, archive.length / 2)),
        null,
        "not a whole");
    archive[new String(archive, StandardCharsets.ISO_8859_1).indexOf("NUMPY") + 128] ^= 1;
    assertRefused(Files.write(folder.resolve("bit.npz"), archive), null, "checksum");
  }

  @ParameterizedTest
  @CsvSource({
    "cu8, CU8, 2",
    "cs8, CS8, 3",
    "cs16, CS16, 7",
    "s16, S16, 1000",
    "cfile, CF32, 5",
    "fc32, CF32, 1",
    "f64, F64, 4"
  })
  void rawChannelsKeepTheirType(String extension, SampleType type, int count) throws IOException {
    int length = 200_000 / count;
    Samples frames = Samples.allocate(type, count * length);
    Noise.signal(SampleType.CF32, count * length, 1).copyTo(frames);
    Path file = Fixtures.raw(folder.resolve("x." + extension), List.of(frames));
    List<Samples> channels = Fixtures.channels(Fixtures.signalFile(file, null, count, null), null);
    assertThat(channels).hasSize(count).allMatch(channel -> channel.type() == type);
    assertThat(
            IntStream.range(0, count * length)
                .filter(
                    i ->
                        channels.get(i % count).re(i / count) != frames.re(i)
                            || channels.get(i % count).im(i / count) != frames.im(i)))
        .isEmpty();
    assertThatThrownBy(() -> Fixtures.channels(Fixtures.signalFile(file, null, 1009, null), null))
        .hasMessageContaining("in each of 1009 channels");
  }

  @Test
  void aChannelThatSinglePrecisionLosesIsRefusedBesideAnyOther() throws IOException {
    Path file =
        Fixtures.raw(folder.resolve("x.f64"), List.of(Samples.real(new double[] {1, 1e-50, 2, 0})));
    assertThatThrownBy(
            () -> Fixtures.channels(Fixtures.signalFile(file, null, 2, null), Precision.SINGLE))
        .hasMessageContainingAll("channel 1", "too small");
  }

  private static void assertRefused(Path file, Precision precision, String cause) {
    assertThatThrownBy(() -> Fixtures.signal(file, precision))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }
}
