package org.overlapsave.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** WAV files that sox wrote or reads, and SigMF recordings whose samples NumPy wrote. */
class RecordingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "-b 8 -e unsigned, 1, F32",
    "-b 16, 2, S16",
    "-b 16, 6, S16",
    "-b 24, 1, F32",
    "-b 32 -e signed, 3, F32",
    "-b 32 -e float, 2, F32",
    "-b 64 -e float, 5, F64"
  })
  void readsTheSamplesThatSoxReads(String encoding, int count, SampleType type) throws Exception {
    Shell.run(
        folder,
        "sox -R -r 8000 -c "
            + count
            + " -n "
            + encoding
            + " x.wav synth 1001s noise sine 440 vol 0.9; sox x.wav x.f64");
    Samples frames = Fixtures.raw(folder.resolve("x.f64"), SampleType.F64);
    List<Samples> channels = channels("x.wav");
    List<Samples> filters = Fixtures.filters(folder.resolve("x.wav"), null);
    assertThat(channels).hasSize(count).allMatch(row -> row.type() == type && row.length() == 1001);
    for (int i = 0; i < frames.length(); i++) {
      assertThat(channels.get(i % count).re(i / count))
          .isCloseTo(frames.re(i), Offset.offset(6e-8))
          .isEqualTo(filters.get(i % count).re(i / count));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-b 16", "-b 24", "-b 32 -e float"})
  void passesOverOtherChunksAndTakesAnUnfinishedHeader(String encoding) throws Exception {
    Shell.run(
        folder,
        "sox -R -r 8000 -c 2 -n "
            + encoding
            + " x.wav synth 50s noise vol 0.9; sox x.wav -t raw - | sox -t raw -r 8000 -c 2 -e signed "
            + encoding
            + " - -t wav - | cat >piped.wav");
    String wav = Files.readString(folder.resolve("x.wav"), ISO_8859_1);
    // 65537 bytes, and one of padding.
    String chunk = "LIST\1\0\1\0" + "x".repeat(65_537) + "\0";
    byte[] bytes =
        (wav.substring(0, 12)
                + chunk
                + wav.substring(12).replaceFirst("data", chunk + "data")
                + chunk)
            .getBytes(ISO_8859_1);
    Files.write(
        folder.resolve("more.wav"), Fixtures.little(bytes).putInt(4, bytes.length - 8).array());
    assertThat(Fixtures.text(channels("more.wav")))
        .isEqualTo(Fixtures.text(channels("x.wav")))
        .isEqualTo(Fixtures.text(channels("piped.wav")));
  }

  @ParameterizedTest
  @CsvSource({
    "sox a.wav -e mu-law x.wav, mu-law",
    "sox a.wav -e ima-adpcm x.wav, ADPCM",
    "sox a.wav -t flac x.wav, FLAC",
    "sox a.wav -t w64 x.wav, Wave64",
    "sox a.wav -B x.wav, RIFX",
    "head -c 100 a.wav >x.wav, cut off",
    "head -c 30 a.wav >x.wav, damaged"
  })
  void refusesOtherSoundByName(String making, String cause) throws Exception {
    Shell.run(folder, "sox -r 8000 -n -b 16 a.wav synth 100s sine 440 vol 0.5;" + making);
    assertThatThrownBy(() -> channels("x.wav"))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("x.wav", cause);
  }

  @Test
  void refusesRatesThatDiffer() throws Exception {
    Shell.run(folder, "for r in 44100 48000; do sox -r $r -n $r.wav synth 9s sine 440; done");
    assertThatThrownBy(
            () ->
                Fixtures.open(
                    Fixtures.signalFile(folder.resolve("44100.wav"), null, null, null),
                    Fixtures.filterFile(folder.resolve("48000.wav"), null, null),
                    null))
        .hasMessageContainingAll("rates differ", "44100 Hz", "48000 Hz");
  }

  @ParameterizedTest
  @CsvSource({"8000, 600000000, ends at 4 GB", "5512.5, 1, whole number", "NaN, 1, --rate"})
  void refusesWhatWavCannotDescribe(double rate, long length, String cause) throws IOException {
    try (OutputFile out = Fixtures.output(folder.resolve("y.wav"))) {
      OutputShape shape =
          new OutputShape(
              SampleType.F32,
              List.of(2L),
              OptionalLong.of(length),
              new Recording(rate, Double.NaN));
      assertThatThrownBy(() -> out.fill(shape, sink -> {})).hasMessageContaining(cause);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void readsEverySigmfDatatype() throws Exception {
    Python.run("numpy", "src/test/python/sigmf_files.py", folder);
    String[] names = folder.toFile().list((in, name) -> name.endsWith(".sigmf-data"));
    assertThat(names).hasSize(28);
    for (String name : names) {
      Samples expected = Fixtures.raw(folder.resolve(name + ".values"), SampleType.CF64);
      List<Samples> channels =
          Fixtures.channels(
              Fixtures.signalFile(folder.resolve(name), null, null, null), Precision.DOUBLE);
      assertThat(channels).hasSize(2);
      for (int c = 0; c < 2; c++) {
        assertThat(Norms.squaredDistance(channels.get(c), expected.slice(5 * c, 5)))
            .as(name)
            .isZero();
      }
    }
  }

  @Test
  void leavesOutHeaderAndTrailingBytes() throws IOException {
    Files.write(folder.resolve("other.dat"), new byte[] {9, 9, 9, 64, 32, 9, -64, -128, 9, 9});
    sigmf(
        "'core:datatype': 'ri8', 'core:dataset': 'other.dat', 'core:trailing_bytes': 2, 'core:offset': 100",
        "{'core:sample_start': 100, 'core:header_bytes': 3}, {'core:sample_start': 102, 'core:header_bytes': 1}");
    assertThat(Fixtures.text(channels("x.sigmf-meta"))).isEqualTo("0.5 0.25 -0.5 -1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'core:datatype': 'cf16_le'                         | | not the text 'cf16_le'
          'core:datatype': 'ri16'                            | | _le or _be
          'core:version': '1.0.0'                            | | is missing
          'core:datatype': 'cf64_le'                         | | cut off
          'core:datatype': 'ri8',                            | | not valid JSON
          'core:datatype': 'ri8', 'core:datatype': 'ru8'     | | Duplicate field
          'core:datatype': 'ri8', 'core:num_channels': 0     | | core:num_channels
          'core:datatype': 'ri8', 'core:num_channels': 1.5   | | whole number
          'core:datatype': 'ri8', 'core:sample_rate': '1 MHz'| | core:sample_rate must be a number
          'core:datatype': 'ri8', 'core:dataset': '../x'     | | in the same folder
          'core:datatype': 'ri8', 'core:extensions': [{'name': 'packed', 'optional': false}] | | 'packed'
          'core:datatype': 'ri8'                             | {'core:sample_start': 9} | cut off
          'core:datatype': 'ri8'                             | {'core:sample_start': 2}, {'core:sample_start': 1} | rising order
          'core:datatype': 'ri8', 'core:sample_rate': 5      | {'core:sample_rate': 6} | rates that differ
          """)
  void refusesSigmfByName(String global, String captures, String cause) throws IOException {
    Files.write(folder.resolve("x.sigmf-data"), new byte[8]);
    sigmf(global, captures == null ? "" : captures);
    assertThatThrownBy(() -> channels("x.sigmf-data"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  private void sigmf(String global, String captures) throws IOException {
    String text =
        "{'global': {" + global + "}, 'captures': [" + captures + "], 'annotations': [{'a': {}}]}";
    Files.writeString(folder.resolve("x.sigmf-meta"), text.replace('\'', '"'));
  }

  private List<Samples> channels(String name) throws IOException {
    return Fixtures.channels(Fixtures.signalFile(folder.resolve(name), null, null, null), null);
  }
}
