package org.overlapsave.testing;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.overlapsave.cli.Main;

/** What a run of a command did. */
public record Ols(int status, String out, String err) {
  public static final String JAVA = Path.of(System.getProperty("java.home"), "bin/java").toString();

  /** The runnable jar, which exists for tests named *IT. */
  public static final String JAR = Path.of("target/ols.jar").toAbsolutePath().toString();

  /** Runs {@code ols} in this JVM. */
  public static Ols run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Ols(status, out.toString(), err.toString());
  }

  /** Describes a process that runs the jar. */
  public static ProcessBuilder process(Object... arguments) {
    List<String> command = new ArrayList<>(List.of(JAVA, "-jar", JAR));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    return new ProcessBuilder(command);
  }

  /** Runs any process to its end. */
  public static Ols finish(ProcessBuilder builder) throws IOException, InterruptedException {
    Path out = Files.createTempFile("ols", ".out");
    Path err = Files.createTempFile("ols", ".err");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      if (!process.waitFor(10, TimeUnit.MINUTES)) {
        throw new AssertionError(builder.command() + " hangs");
      }
      return new Ols(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }
}
