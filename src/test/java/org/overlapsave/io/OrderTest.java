package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Samples reach their places whichever way they come and go. */
class OrderTest {
  private static final List<Samples> ROWS = Samples.real(new float[] {1, 2, 3, 4, 5, 6}).split(2);
  private static final OutputShape SHAPE =
      new OutputShape(SampleType.F32, List.of(2L), OptionalLong.of(3), new Recording(8000, 1e6));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "npy, false",
    "npy, true",
    "f32, true",
    "csv, false",
    "csv, true",
    "wav, false",
    "sigmf-meta, false"
  })
  void rowsInAnyOrderBlocksAndLiveBlocksGiveOneFile(String extension, boolean interleave)
      throws IOException {
    List<byte[]> contents = new ArrayList<>();
    Path file = folder.resolve("y." + extension);
    Format format = Format.of(file, null, "");
    for (String way : List.of("any order", "blocks", "live")) {
      try (OutputFile out =
          new OutputFile(
              file,
              new OutputStyle(format, OutputStyle.Lines.SPACED, interleave, false),
              Meter.NONE)) {
        if (way.equals("any order")) {
          out.fill(SHAPE, sink -> List.of(1, 0).forEach(row -> sink.write(row, 0, ROWS.get(row))));
        } else {
          out.stream(
              SHAPE,
              way.equals("live"),
              sink -> {
                sink.write(ROWS, 2);
                sink.write(ROWS.stream().map(row -> row.slice(2, 1)).toList(), 1);
              });
        }
        out.commit();
      }
      List<Path> files = OutputFile.files(file, format);
      contents.add(Files.readAllBytes(files.get(files.size() - 1)));
    }
    assertThat(contents).allSatisfy(bytes -> assertThat(bytes).isEqualTo(contents.get(0)));
    InputFile again =
        Fixtures.signalFile(
            file,
            format.text() && interleave ? "each" : null,
            2,
            format == Format.NPY && interleave ? 1 : null);
    assertThat(Fixtures.text(Fixtures.channels(again, null))).isEqualTo("1 2 3 / 4 5 6");
  }

  @Test
  void aLiveFileIsValidAfterEachBlock() throws IOException {
    Path file = Files.writeString(folder.resolve("y.wav"), "old");
    try (OutputFile out = Fixtures.output(file)) {
      out.stream(
          SHAPE,
          true,
          sink -> {
            assertThat(file).hasContent("old");
            sink.write(ROWS, 2);
          });
    }
    assertThat(Fixtures.text(Fixtures.filters(file, null))).isEqualTo("1 2 / 4 5");
  }

  @ParameterizedTest
  @CsvSource({"abcd, ''", "abcdLIST...., ''", "ab, is cut off", "abcd#$%&, has data after"})
  void aPipeIsHeldToItsHeadersLength(String bytes, String cause) throws IOException {
    InputStream in = new ByteArrayInputStream(bytes.getBytes(StandardCharsets.UTF_8));
    Pipe pipe = new Pipe("x", in, RowLayout.single(Encoding.of(SampleType.S16), 2), 9);
    List<Samples> rows = Frames.allocate(SampleType.S16, 1, 9);
    int samples = 0;
    for (int count = pipe.read(rows); count > 0; count = pipe.read(rows)) {
      samples += count;
    }
    assertThat(samples).isEqualTo(Math.min(2, bytes.length() / 2));
    if (cause.isEmpty()) {
      pipe.requireCleanEnd();
    } else {
      assertThatThrownBy(pipe::requireCleanEnd).hasMessageContaining(cause);
    }
  }

  @Test
  void aPipeGivesWholeFramesHoweverItsBytesCome() throws IOException {
    byte[] bytes = new byte[12 * 500 + 5];
    new Random(1).nextBytes(bytes);
    InputStream trickle =
        new ByteArrayInputStream(bytes) {
          @Override
          public synchronized int read(byte[] into, int offset, int most) {
            return super.read(into, offset, Math.min(most, 1 + pos % 29));
          }
        };
    Pipe pipe =
        new Pipe(
            "x",
            trickle,
            new RowLayout(Encoding.of(SampleType.CS16), 3, RowLayout.UNKNOWN, true),
            7);
    List<Samples> rows = Frames.allocate(SampleType.CS16, 3, 5);
    ByteBuffer expected = Fixtures.little(bytes);
    for (int count = pipe.read(rows); count > 0; count = pipe.read(rows)) {
      for (int i = 0; i < 3 * count; i++) {
        assertThat(rows.get(i % 3).re(i / 3)).isEqualTo(expected.getShort() / 32768.0);
        assertThat(rows.get(i % 3).im(i / 3)).isEqualTo(expected.getShort() / 32768.0);
      }
    }
    assertThat(expected.remaining()).isEqualTo(5);
    assertThatThrownBy(pipe::requireCleanEnd).hasMessageContaining("inside sample 500");
  }
}
