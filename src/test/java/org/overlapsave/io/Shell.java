package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;

/** Bash, with sox. */
final class Shell {
  private Shell() {}

  /** Runs a script that must succeed, and returns what it printed. */
  static String run(Path folder, String script) throws IOException, InterruptedException {
    Ols result = attempt(folder, script);
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  /** In the script, {@code ols} runs the jar on the device {@code jvm}, in a small heap. */
  static Ols attempt(Path folder, String script) throws IOException, InterruptedException {
    Needs.that(
        Arrays.stream(System.getenv("PATH").split(":"))
            .anyMatch(each -> Files.isExecutable(Path.of(each, "sox"))),
        "sox is not installed (Debian: apt install sox)");
    String ols =
        "ols() { \"$JAVA\" -Xmx64m -XX:ActiveProcessorCount=2 -jar \"$JAR\" \"$@\" --device jvm; }\n";
    ProcessBuilder process =
        new ProcessBuilder("bash", "-ec", ols + script).directory(folder.toFile());
    process.environment().putAll(Map.of("JAVA", Ols.JAVA, "JAR", Ols.JAR));
    return Ols.finish(process);
  }
}
