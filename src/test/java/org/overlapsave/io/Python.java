package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;

/** The interpreter that the property {@code ols.python} names. */
final class Python {
  private static final String COMMAND = System.getProperty("ols.python", "python3");

  private Python() {}

  /** Runs Python, which must have the modules and must succeed, and returns what it printed. */
  static String run(String modules, Object... arguments) throws IOException, InterruptedException {
    Needs.that(has(modules), COMMAND + " lacks " + modules + "; install them or set -Dols.python");
    ProcessBuilder process = new ProcessBuilder(COMMAND, "-B");
    Arrays.stream(arguments).map(String::valueOf).forEach(process.command()::add);
    process.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process.environment().put("OLS_JAR", Ols.JAR);
    Ols result = Ols.finish(process);
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  private static boolean has(String modules) throws InterruptedException {
    try {
      return Ols.finish(new ProcessBuilder(COMMAND, "-c", "import " + modules)).status() == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
