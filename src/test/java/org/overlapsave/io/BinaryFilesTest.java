package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.overlapsave.io.Fixtures.parts;

import java.io.IOException;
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
import org.overlapsave.io.OutputFile.Lines;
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
      List<Long> shape = type.complex() ? List.of(2L, 1L) : List.of(2L);
      try (OutputFile out = new OutputFile(file, Format.NPY, Lines.SPACED, Meter.NONE)) {
        out.fill(
            type,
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
    try (Inputs inputs = Inputs.open(file, tap, null, Fixtures.reading(file, null))) {
      assertThat(inputs.signal().type()).isEqualTo(SampleType.CF64);
      IntStream.range(0, 8)
          .parallel()
          .forEach(
              i -> {
                Samples part = Samples.allocate(SampleType.CF64, 150_001);
                inputs.signal().read(9973L * i, part);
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
          '<f4'          | (2, 2)                     | 16 | a signal has one dimension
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
    assertRefused(Files.write(folder.resolve("sound.wav"), whole), null, "extension");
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
    try (OutputFile out =
        new OutputFile(folder.resolve("out.f32"), Format.F32, Lines.SPACED, Meter.NONE)) {
      assertThatThrownBy(() -> out.fill(SampleType.CF32, List.of(1L), sink -> {}))
          .hasMessageContaining("name it .cf32");
      assertThatThrownBy(() -> out.fill(SampleType.F64, List.of(1L), sink -> {}))
          .hasMessageContaining("--precision single");
      assertThatThrownBy(() -> out.fill(SampleType.F32, List.of(1L << 31, 1L << 62), sink -> {}))
          .hasMessageContaining("free");
    }
    assertThat(folder).isEmptyDirectory();
  }

  private static void assertRefused(Path file, Precision precision, String cause) {
    assertThatThrownBy(() -> Fixtures.signal(file, precision))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }
}
