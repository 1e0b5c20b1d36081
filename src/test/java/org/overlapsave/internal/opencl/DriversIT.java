package org.overlapsave.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;
import org.overlapsave.testing.Slow;

/** What the drivers do to a whole process. */
class DriversIT {
  @TempDir Path folder;

  @BeforeEach
  void needsCpu() {
    Needs.device("cpu");
  }

  /** Runs a script in which {@code ols} has the folders cache and tmp. */
  private Ols shell(List<String> prefix, String script) throws Exception {
    String start =
        """
        mkdir -p cache tmp
        export XDG_CACHE_HOME=$PWD/cache
        unset POCL_CACHE_DIR
        disk() { mount -t tmpfs -o size="$2" tmpfs "$1"; }
        fill() { ! cat /dev/zero >"$1/filling" 2>/dev/null; }
        ols() { "$JAVA" -Djava.io.tmpdir=tmp -jar "$JAR" "$@"; }
        printf '%s\\n' 10 20 30 >x.txt
        printf '%s\\n' 1 1 >h.txt
        job() { ols convolve x.txt h.txt y.txt --mode full "$@"; }
        """;
    ProcessBuilder process = new ProcessBuilder("sh", "-ec", start + script);
    process.command().addAll(0, prefix);
    process.environment().put("JAVA", Ols.JAVA);
    process.environment().put("JAR", Ols.JAR);
    return Ols.finish(process.directory(folder.toFile()));
  }

  /** The small disks exist only in the script's own mount namespace. */
  private Ols withDisks(String script) throws Exception {
    List<String> unshare = List.of("unshare", "--map-root-user", "--mount");
    Needs.that(
        System.getProperty("os.name").equals("Linux")
            && shell(unshare, "disk tmp 4k").status() == 0,
        "this test needs Linux with user namespaces, to mount a small disk");
    return shell(unshare, script);
  }

  @Slow
  @ParameterizedTest
  @CsvSource({
    "disk cache 4k; fill cache",
    "disk cache 400k; export POCL_CACHE_DIR=$PWD/cache",
    "disk tmp 4k; fill tmp"
  })
  void oneFullDiskChangesNothing(String disk) throws Exception {
    Ols run = withDisks(disk + "; ols devices; job --device cpu");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).doesNotContainPattern("\\* \\d+ +jvm").contains("\n* ");
    assertThat(Files.readAllLines(folder.resolve("y.txt")))
        .map(line -> Math.round(Float.parseFloat(line)))
        .containsExactly(10, 30, 50, 30);
  }

  @ParameterizedTest
  @CsvSource({"4k", "2m"})
  void noRoomAnywhereIsNamed(String size) throws Exception {
    Ols run = withDisks("disk cache 4k; disk tmp " + size + "; job");
    assertThat(run.status()).as(run.err()).isEqualTo(1);
    assertThat(run.err())
        .contains("no room in " + folder.toRealPath().resolve("tmp"), "--device jvm");
    assertThat(folder.resolve("y.txt")).doesNotExist();
  }

  @Test
  void secondRunBuildsNothingAndNoRunLeavesTemporaryFiles() throws Exception {
    String list = "; ls -i cache/overlap-save/pocl-builds >";
    Ols run =
        shell(List.of(), "job --device cpu" + list + "first; job --device cpu" + list + "second");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(folder.resolve("first"))
        .isNotEmptyFile()
        .hasSameTextualContentAs(folder.resolve("second"));
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }
}
