package org.overlapsave.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;

class DetectCommandTest {
  @TempDir Path folder;
  private Path signal;
  private Path filters;

  /** The two filters are the gains 1 and -2. */
  @BeforeEach
  void writeInputs() throws IOException {
    signal = Files.writeString(folder.resolve("signal.txt"), "0\n3\n4\n0\n0\n-5\n1\n");
    filters = Files.writeString(folder.resolve("filters.txt"), "1\n-2\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --threshold 20                       | power     | 0,5,25 1,1,36 1,2,64 1,5,100
          --threshold 20 --peaks 1             | power     | 0,5,25 1,2,64 1,5,100
          --threshold 20 --peaks 3 --top 5     | power     | 0,5,25 1,5,100
          --threshold 20 --peaks 1 --across all | power    | 1,2,64 1,5,100
          --threshold 20 --across 1            | power     | 1,1,36 1,2,64 1,5,100
          --top 2 --statistic magnitude        | magnitude | 1,2,8 1,5,10
          --threshold 3.5 --statistic value    | value     | 0,2,4 1,5,10
          --threshold 1000                     | power     | ''
          """)
  void selectsHits(String options, String statistic, String hits) {
    Ols run = detect("--filter-count 2 --device jvm " + options);
    assertThat(run.status()).isZero();
    assertHits(run.out(), "filter,sample," + statistic + "\n" + hits.replace(' ', '\n'));
  }

  /** With two harmonics, sample 2 has 16 + 9, and sample 5 has 25 + 0. */
  @Test
  void sumsHarmonicsWithAThresholdForEachCount() throws IOException {
    Files.writeString(filters, "1\n");
    Ols run = detect("--harmonics 2,1 --threshold 19,15 --device jvm");
    assertHits(run.out(), "harmonics,filter,sample,power\n1,0,2,16\n1,0,5,25\n2,0,2,25\n2,0,5,25");
  }

  @Test
  void writesAFileWholeOrNotAtAll() throws IOException {
    Path out = folder.resolve("hits.csv");
    assertThat(detect("--top 1 --device jvm --filter-count 2 --out " + out).out()).isEmpty();
    assertHits(Files.readString(out), "filter,sample,power\n1,5,100");

    Files.writeString(signal, "1+2i\n");
    Ols run = detect("--top 1 --device jvm --statistic value --out " + out);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("complex");
    assertHits(Files.readString(out), "filter,sample,power\n1,5,100");
    assertThat(detect("--top 1 --out " + signal).err()).contains("would replace");
    assertThat(folder.toFile().list()).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({
    "--correlate, --threshold",
    "--threshold NaN, not NaN",
    "--top 0, --top",
    "--top 1 --across some, neither a number of rows nor all",
    "--top 1 --harmonics 2 --filter-count 2 --device jvm, odd number of filters",
    "--threshold 5 --harmonics 1 --harmonics 2, a threshold for each count",
    "--top 1 --device nothing, ols: no device matches",
    "--top 1 --peaks -1, width",
    "--top 1 --statistic derivative, --statistic",
    "--top 1 --out hits.npy, CSV"
  })
  void refusesBadOptions(String options, String cause) {
    Ols run = detect(options);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
    assertThat(run.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jvm", "cpu"})
  void findsTheFirstGravitationalWave(String device) throws IOException {
    Path data = Path.of(System.getProperty("ols.gw150914", "gw150914"));
    Needs.that(Files.isDirectory(data), "no GW150914 data; name its folder with -Dols.gw150914");
    Needs.device(device);
    signal = data.resolve("strain.npy");
    filters = data.resolve("templates.npy");
    String options = "--correlate --mode valid --device " + device;

    String hits = detect(options + " --threshold 64").out();

    assertThat(hits.lines()).hasSize(1 + 68);
    assertHits(hits, Files.readString(data.resolve("hits-power-64.csv")));
    assertHits(detect(options + " --top 1").out(), "filter,sample,power\n0,63688,352.4503");

    String event = detect(options + " --threshold 64 --peaks 4096 --across all --with-value").out();

    assertThat(event).hasLineCount(2).startsWith("filter,sample,power,re,im\n0,63688,352.4");
    String[] cells = event.strip().split(",");
    double re = Double.parseDouble(cells[cells.length - 2]);
    double im = Double.parseDouble(cells[cells.length - 1]);
    assertThat(Math.atan2(im, re)).as("NumPy's phase").isCloseTo(2.236824, withinPercentage(1e-2));
  }

  private Ols detect(String options) {
    List<Object> arguments = new ArrayList<>(List.of("detect", signal, filters));
    arguments.addAll(List.of(options.split(" ")));
    return Ols.run(arguments.toArray());
  }

  private static void assertHits(String actualText, String expectedText) {
    List<String> actual = actualText.lines().toList();
    List<String> expected = expectedText.lines().toList();
    assertThat(actual).hasSameSizeAs(expected).first().isEqualTo(expected.get(0));
    for (int i = 1; i < expected.size(); i++) {
      int cut = expected.get(i).lastIndexOf(',') + 1;
      assertThat(actual.get(i)).startsWith(expected.get(i).substring(0, cut));
      assertThat(Double.parseDouble(actual.get(i).substring(cut)))
          .isCloseTo(Double.parseDouble(expected.get(i).substring(cut)), withinPercentage(1e-3));
    }
  }
}
