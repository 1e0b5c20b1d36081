package org.overlapsave.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.testing.Ols;

class AnalyseIT {
  @TempDir Path folder;

  /** Fonts belong to java.desktop, so a JVM without it cannot depend on any. */
  @Test
  void twoProcessesWithoutFontsAnalyseOneFolderAtOnce() throws IOException, InterruptedException {
    PathUtils.copyDirectory(Runs.STORED, folder);
    ProcessBuilder analyse = Ols.process("analyse", folder);
    analyse.command().add(1, "--limit-modules=java.base,java.sql");
    Process other = new ProcessBuilder(analyse.command()).start();
    Ols ols = Ols.finish(analyse);
    assertThat(other.waitFor()).isZero();
    assertThat(ols.err()).isEmpty();
    assertThat(ols.out()).contains("3 missing").doesNotContain("could not");
    assertThat(folder.resolve("speedup.csv"))
        .hasSameTextualContentAs(Runs.DATA.resolve("golden/speedup.csv"));
    assertThat(folder.resolve("plots/speedup-map.svg")).content().contains("Test GPU");
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
  }
}
