package org.overlapsave.bench.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has off_grid.py time jobs. One process does them all, so that its JVM stays warm. */
final class PythonProcess implements AutoCloseable {
  private static final String SCRIPT = System.getProperty("script", "src/jmh/python/off_grid.py");

  private @Nullable Process process;

  /** {@return the time of a warm call that does in memory what {@code ols} does with files} */
  synchronized double ms(List<String> arguments, Patience patience) throws IOException {
    if (process == null) {
      process = new ProcessBuilder("python3", SCRIPT).redirectError(Redirect.INHERIT).start();
    }
    try {
      Writer input = process.outputWriter(UTF_8);
      input.write(
          patience.seconds
              + "\t"
              + patience.leastCalls
              + "\t"
              + String.join("\t", arguments)
              + "\n");
      input.flush();
      String answer = process.inputReader(UTF_8).readLine();
      if (answer == null) {
        throw new IOException(SCRIPT + " has ended; see its message on standard error");
      }
      return Double.parseDouble(answer);
    } catch (IOException | NumberFormatException e) {
      close();
      throw e;
    }
  }

  @Override
  public synchronized void close() {
    if (process != null) {
      process.destroy();
      process = null;
    }
  }
}
