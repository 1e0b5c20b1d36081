package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.testing.Ols;

/** Formats, channels, filters of any lengths, shifts and decimation, drawn together. */
class AgainstScipyTest {
  private static final String SCRIPT = "src/test/python/scipy_jobs.py";

  @Test
  void convolveAndDetectAgreeWithScipy(@TempDir Path folder) throws Exception {
    List<String> commands = Python.run("scipy", SCRIPT, "write", folder).lines().toList();
    assertThat(commands).hasSize(48);
    for (String command : commands) {
      Ols run = Ols.run((Object[]) (command + "\t--device\tjvm").split("\t"));
      assertThat(run.status()).as("%s%n%s", command, run.err()).isZero();
    }
    Python.run("scipy", SCRIPT, "check", folder);
  }
}
