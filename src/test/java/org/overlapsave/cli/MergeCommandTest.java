package org.overlapsave.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.internal.host.Locks;
import org.overlapsave.io.Fixtures;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;

/** {@code detect --shard} and {@code merge}, against the single command. */
class MergeCommandTest {
  private static final int LENGTH = 1200;
  private static final String SEARCH = "--threshold 40 --peaks 9";

  @TempDir Path folder;
  private Path signal;
  private Path filters;
  private Path parts;

  @BeforeEach
  void writeInputs() throws IOException {
    signal = signal(1, 1);
    ByteBuffer taps = ByteBuffer.allocate(5 * 3 * 4).order(ByteOrder.LITTLE_ENDIAN);
    for (float gain : new float[] {0.8f, 1.1f, 0.9f, 1.2f, 1}) {
      taps.putFloat(0.1f * gain * gain).putFloat(gain).putFloat(-0.2f);
    }
    filters = Fixtures.npy(folder.resolve("filters.npy"), "'<f4'", "(5, 3)", taps.array());
    parts = folder.resolve("parts");
  }

  /**
   * Noise, with a loud sample on each side of every seam that 2, 3 or 4 equal parts have. The
   * louder of the two is now the earlier and now the later.
   */
  private Path signal(int channels, int seed) throws IOException {
    Random random = new Random(seed);
    ByteBuffer bytes = ByteBuffer.allocate(channels * LENGTH * 4).order(ByteOrder.LITTLE_ENDIAN);
    for (int n = 0; n < channels * LENGTH; n++) {
      boolean loud = n % 100 == 0 || n % 100 == 99;
      bytes.putFloat((float) (random.nextGaussian() + (loud ? 12 : 0)));
    }
    String shape = "(" + channels + ", " + LENGTH + ")";
    return Fixtures.npy(folder.resolve("signal.npy"), "'<f4'", shape, bytes.array());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | 1  | --threshold 40
          1 | 4  | --threshold 40 --peaks 9 --with-value
          1 | 3  | --threshold 40 --peaks 9 --across 1
          1 | 7  | --peaks 250 --across all
          1 | 4  | --top 7 --peaks 3 --statistic magnitude --precision double
          1 | 3  | --top 20 --shift 0.25,-0.1,0 --decimate 3 --mode full
          3 | 2  | --threshold 40 --peaks 9 --across 2
          3 | 4  | --top 9 --peaks 9 --across all --with-value
          5 | 3  | --threshold 40 --paired
          1 | 4  | --harmonics 1,2,4 --threshold 40,90,150 --peaks 9 --across 1
          3 | 12 | --harmonics 8,3 --top 6 --peaks 2
          1 | 3  | --threshold 40 --peaks 9 --across 1 --device cpu
          """)
  void mergesToTheHitsOfTheSingleCommand(int channels, int count, String options)
      throws IOException {
    Needs.device(options.contains("cpu") ? "cpu" : "jvm");
    signal(channels, 1);
    for (int part = count - 1; part >= 0; part--) {
      Ols run = part(part + "/" + count, options);
      assertThat(run.status()).as(run.err()).isZero();
      assertThat(run.out()).isEmpty();
    }

    List<String> merged = Ols.run("merge", parts).out().lines().toList();

    List<String> whole = detect(options).out().lines().toList();
    assertThat(whole).hasSizeGreaterThan(2);
    assertThat(merged).hasSameSizeAs(whole).startsWith(whole.get(0));
    for (int row = 1; row < whole.size(); row++) {
      assertThat(numbers(merged.get(row))).containsExactly(numbers(whole.get(row)), within(2e-3));
    }
  }

  @Test
  void mergesPartsWithoutHitsAndMorePartsThanSamples() throws IOException {
    signal = Files.writeString(folder.resolve("short.txt"), "1\n2\n3\n");
    for (int part = 0; part < 20; part++) {
      part(part + "/20", "--threshold 100");
    }
    Path out = folder.resolve("hits.csv");
    assertThat(Ols.run("merge", parts, "--out", out).status()).isZero();
    assertThat(out).hasContent("filter,sample,power");
  }

  @Test
  void namesMissingPartsAndWritesNothing() throws IOException {
    assertRefused(Ols.run("merge", parts), "is not a folder");
    assertRefused(Ols.run("merge", Files.createDirectory(parts)), "no finished part");
    part("1/8", SEARCH);
    part("5/8", SEARCH);
    Path out = folder.resolve("hits.csv");
    assertRefused(Ols.run("merge", parts, "--out", out), "missing 6 of 8 parts: 0,2-4,6-7;");
    assertThat(out).doesNotExist();
  }

  @Test
  void neverRedoesAPartEvenForACopyOfTheInputOrOptionsSpelledOtherwise() throws IOException {
    part("0/2", SEARCH);
    FileTime past = FileTime.fromMillis(1000);
    Path file = Files.setLastModifiedTime(parts.resolve("part-0-of-2.csv"), past);
    signal = Files.copy(signal, folder.resolve("copy.npy"));

    Ols again = part("0/2", "--peaks=9 --mode SAME --threshold 4e1");

    assertThat(again.status()).isZero();
    assertThat(again.err()).contains("finished already");
    assertThat(Files.getLastModifiedTime(file)).isEqualTo(past);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1/2 | --threshold 41 --peaks 9             | --threshold '40.0' there, '41.0' here
          0/2 | --threshold 40                       | --peaks '9' there, not given here
          1/2 | --threshold 40 --peaks 9 --correlate | --correlate not given there
          1/3 | --threshold 40 --peaks 9             | parts '2' there, '3' here
          """)
  void refusesOtherOptions(String shard, String options, String difference) {
    part("0/2", SEARCH);
    assertRefused(part(shard, options), difference);
    assertRefused(Ols.run("merge", parts), "missing 1 of 2 parts: 1;");
  }

  @Test
  void refusesNewContentUnderTheOldNameSizeAndTime() throws IOException {
    part("0/2", SEARCH);
    FileTime written = Files.getLastModifiedTime(signal);
    Files.setLastModifiedTime(signal(1, 2), written);
    assertRefused(part("1/2", SEARCH), "content of SIGNAL");

    Path first = parts;
    parts = folder.resolve("elsewhere");
    part("1/2", SEARCH);
    Files.copy(parts.resolve("part-1-of-2.csv"), first.resolve("part-1-of-2.csv"));
    assertRefused(Ols.run("merge", first), "parts of different searches (content of SIGNAL");
  }

  @Test
  void refusesTheSameBytesInAnotherFormat() throws IOException {
    filters = Files.write(folder.resolve("taps.f32"), new byte[8]);
    part("0/2", SEARCH);
    filters = Files.move(filters, folder.resolve("taps.cf32"));
    assertRefused(part("1/2", SEARCH), "content of FILTERS 'f32 ");
  }

  @Test
  void aFailedAttemptDoesNotBindTheFolder() {
    assertRefused(part("0/2", "--threshold 1,2"), "2 thresholds");
    assertThat(part("0/1", SEARCH).status()).isZero();
    assertThat(Ols.run("merge", parts).out()).isEqualTo(detect(SEARCH).out());
  }

  @Test
  void refusesAPartThatIsCutAnywhereRenamedOrNewer() throws IOException {
    part("0/1", "--top 2");
    Path file = parts.resolve("part-0-of-1.csv");
    assertRefused(Ols.run("merge", parts, "--out", file), "would replace");
    String whole = Files.readString(file);
    for (int length = whole.length() - 1; length >= 0; length -= 7) {
      Files.writeString(file, whole.substring(0, length));
      assertRefused(Ols.run("merge", parts), "part-0-of-1.csv is damaged");
    }
    Files.writeString(file, whole.replace("# format: 1", "# format: 2"));
    assertRefused(Ols.run("merge", parts), "has format 2");
    Files.move(Files.writeString(file, whole), parts.resolve("part-1-of-2.csv"));
    assertRefused(Ols.run("merge", parts), "it holds part 0/1");
  }

  @Test
  @SuppressWarnings("try")
  void refusesBadUse() throws IOException {
    assertRefused(detect(SEARCH + " --shard 0/2"), "--out");
    assertRefused(detect(SEARCH + " --shard 0/2 --out " + signal), "name a folder");
    assertRefused(part("2/2", SEARCH), "I/N");
    Path file = Files.createDirectory(parts).resolve("part-0-of-2.csv");
    try (Closeable lock = Locks.tryBeside(file).orElseThrow()) {
      assertRefused(part("0/2", SEARCH), "another process");
    }
    signal = Path.of("-");
    assertRefused(part("0/2", SEARCH + " --signal-format f32"), "files that every part can read");
  }

  private Ols part(String shard, String options) {
    return detect(options + " --shard " + shard + " --out " + parts);
  }

  private Ols detect(String options) {
    List<Object> arguments = new ArrayList<>(List.of("detect", signal, filters));
    arguments.addAll(List.of(options.split(" ")));
    if (!options.contains("--device")) {
      arguments.add("--device=jvm");
    }
    return Ols.run(arguments.toArray());
  }

  private static double[] numbers(String row) {
    return List.of(row.split(",")).stream().mapToDouble(Double::parseDouble).toArray();
  }

  private static void assertRefused(Ols run, String cause) {
    assertThat(run.err()).contains(cause);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }
}
