package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Ols;

/** Standard input and output, named pipes and a small heap, which only a process shows. */
@Timeout(120)
class PipesIT {
  @TempDir Path folder;

  @BeforeEach
  void writeFilters() throws IOException {
    Files.writeString(folder.resolve("h.txt"), "0.5\n0.25\n");
  }

  @Test
  void sitsBetweenTwoSoxCommandsAndAgreesWithItsFir() throws Exception {
    Shell.run(
        folder,
        """
        set -o pipefail
        sox -R -r 8000 -c 2 -n -b 16 -t wav - synth 5 noise sine 440 vol 0.5 | tee x.wav |
          ols convolve - h.txt - --signal-format wav --output-format wav --past 1 | sox -t wav - ours.f32
        sox x.wav theirs.f32 fir 0 0.5 0.25
        """);
    Samples ours = Fixtures.raw(folder.resolve("ours.f32"), SampleType.F32);
    Samples theirs = Fixtures.raw(folder.resolve("theirs.f32"), SampleType.F32);
    assertThat(ours.length()).isEqualTo(80_000);
    assertThat(Fixtures.parts(ours)).containsExactly(Fixtures.parts(theirs), within(1e-6));
  }

  @Test
  void answersEachLineOfASlowSourceBeforeTheNext() throws Exception {
    Process process =
        Ols.process(
                "detect",
                "-",
                "h.txt",
                "--signal-format=txt",
                "--past=1",
                "--statistic=value",
                "--threshold=0.9",
                "--device=jvm")
            .directory(folder.toFile())
            .start();
    try (OutputStream in = process.getOutputStream();
        BufferedReader out = process.inputReader()) {
      for (int n = 0; n < 3; n++) {
        in.write((n == 0 ? "volts\n2\n" : "4\n").getBytes(StandardCharsets.UTF_8));
        in.flush();
        if (n == 0) {
          assertThat(out.readLine()).isEqualTo("filter,sample,value");
        }
        assertThat(out.readLine()).startsWith("0," + n + ",");
      }
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void runsInConstantMemoryUntilItsReaderGoes() throws Exception {
    Ols run =
        Shell.attempt(
            folder,
            """
            ols convolve /dev/zero h.txt - --signal-format s16 --output-format f32 | head -c 200000000 | wc -c
            echo "${PIPESTATUS[0]}"
            ols detect - h.txt --signal-format s16 --threshold 0 </dev/zero | head -n 1
            echo "${PIPESTATUS[0]}"
            """);
    assertThat(run.out().lines()).containsExactly("200000000", "0", "filter,sample,power", "0");
    assertThat(run.err()).doesNotContain("ols:", "Exception");
  }

  @Test
  void aNamedPipeThatStopsInsideASampleGivesAllBeforeIt() throws Exception {
    Ols run =
        Shell.attempt(
            folder,
            """
            mkfifo x.s16
            printf '\\0\\100\\0\\300\\7' >x.s16 &
            ols convolve x.s16 h.txt y.npy --filter-count 2
            """);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("stops inside sample 2");
    List<Samples> rows = Fixtures.filters(folder.resolve("y.npy"), 2);
    assertThat(Fixtures.parts(rows.get(1)))
        .containsExactly(new double[] {0.125, -0.125}, within(1e-6));
  }

  @Test
  void namedPipesMayBeOpenedInEitherOrder() throws Exception {
    Shell.run(
        folder,
        """
        mkfifo x.txt y.txt
        ols convolve x.txt h.txt y.txt & exec 5>x.txt 6<y.txt
        seq 3 >&5; exec 5>&-; test "$(wc -l <&6)" = 3
        ols convolve x.txt h.txt y.txt & exec 6<y.txt 5>x.txt
        seq 4 >&5; exec 5>&-; test "$(wc -l <&6)" = 4
        """);
  }

  @Test
  void anOpenFileIsAppendedToAndRowsInAPipeMustBeInterleaved() throws Exception {
    Ols run =
        Shell.attempt(
            folder,
            """
            echo old >log
            ols detect h.txt h.txt --top 1 --out /dev/stdout >>log
            ols detect h.txt h.txt --top 1 --out /dev/fd/7 7>>log
            ols convolve h.txt h.txt - --output-format f32 --filter-count 2
            """);
    assertThat(Files.readString(folder.resolve("log")))
        .matches("old\n(filter,sample,power\n0,.*\n){2}");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("--interleave");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void aSmallHeapTakesALargerBankAndNamesAnOpenQuote() throws Exception {
    Ols run =
        Shell.attempt(
            folder,
            """
            truncate -s 79999996 bank.f32
            printf '\\0\\0\\200\\100' >>bank.f32
            echo 1 >x.txt
            ols detect x.txt bank.f32 --filter-count 20000 --past 0 --precision double --threshold 1
            { printf '1\\n"2\\n'; yes 3 | head -c 70000000; } >open.txt
            ols convolve open.txt h.txt y.npy ||
              ols convolve /dev/zero h.txt y.npy --signal-format f32 --channels 100000000
            """);
    assertThat(run.out()).matches("filter,sample,power\n19999,0,1[56]\\.\\d+\n");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err())
        .contains("open.txt, line 2: a quote is opened and never closed", "-Xmx")
        .doesNotContain("OutOfMemoryError");
  }
}
