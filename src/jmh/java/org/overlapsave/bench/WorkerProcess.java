package org.overlapsave.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.overlapsave.model.DeviceInfo.Kind;

/**
 * The sweep's end of a {@link Worker}. A crash or a hang comes back as an answer like any other.
 */
final class WorkerProcess implements AutoCloseable {
  private static final long EXIT_MS = 1000;
  private static final int SIGNAL_BASE = 128;
  private static final int LAST_WORDS = 300;

  private static final int FIRST_TO_WARN_OF_UNSAFE = 24;

  private final Process process;
  private final Writer requests;
  private final BlockingQueue<WorkerAnswer> answers = new LinkedBlockingQueue<>();

  WorkerProcess(List<String> command) throws IOException {
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    requests = process.outputWriter(UTF_8);
    Thread listener = new Thread(this::listen, "worker output");
    listener.setDaemon(true);
    listener.start();
  }

  /**
   * Builds the command that starts a worker on this JVM's runtime, classes and memory limits.
   *
   * @param folder where a JVM that crashes leaves its report
   */
  static List<String> command(SweepRequest request, Class<?> main, Path folder) {
    Kind kind = request.device().info().kind();
    Sampling sampling = request.sampling();

    List<String> own = ManagementFactory.getRuntimeMXBean().getInputArguments();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    own.stream()
        .filter(flag -> flag.matches("-D(?!com\\.sun\\.).*|-Xmx.*|-XX:(Max|Active|\\+Use).*"))
        .forEach(command::add);
    if (kind != Kind.JVM && own.stream().noneMatch(flag -> flag.matches("-XX:\\+Use.*GC"))) {
      // Only garbage passes through this heap, and by default it would spread over gigabytes.
      command.addAll(List.of("-XX:+UseSerialGC", "-Xms96m", "-Xmn64m"));
    }
    if (Runtime.version().feature() >= FIRST_TO_WARN_OF_UNSAFE) {
      // JMH uses it, and the warning would crowd a crash's cause out of its row.
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    String reports = folder.toAbsolutePath().toString().replace("%", "%%");
    command.addAll(
        List.of(
            "--enable-native-access=ALL-UNNAMED",
            "-XX:ErrorFile=" + reports + "/crash-%p.log",
            "-XX:-CreateCoredumpOnCrash",
            // JMH's lock is one for the whole node, where several shards may run.
            "-Djmh.ignoreLock=true",
            "-Djmh.executor=CUSTOM",
            "-Djmh.executor.class=" + SameThreadExecutor.class.getName(),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            String.valueOf(sampling.budgetMs()),
            String.valueOf(sampling.coldCache())));
    command.add(Objects.requireNonNullElse(request.selector(), ""));
    command.addAll(request.catalog().toArguments());
    return command;
  }

  WorkerAnswer ask(String request, Duration patience) throws InterruptedException {
    try {
      requests.write(request + "\n");
      requests.flush();
    } catch (IOException e) {
      // The listener reports how it ended.
      process.destroyForcibly();
    }
    return next(patience);
  }

  WorkerAnswer next(Duration patience) throws InterruptedException {
    WorkerAnswer answer = answers.poll(patience.toMillis(), MILLISECONDS);
    if (answer != null) {
      return answer;
    }
    process.destroyForcibly();
    return new WorkerAnswer(
        WorkerAnswer.Type.BROKEN,
        "the worker hung: no answer in " + patience.toSeconds() + " s (see --hang-timeout)");
  }

  private void listen() {
    String words = "";
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        WorkerAnswer answer = WorkerAnswer.in(line).orElse(null);
        if (answer != null) {
          answers.add(answer);
          words = "";
        } else if (words.length() < LAST_WORDS) {
          words += " " + line.replace("#", "");
        }
      }
    } catch (IOException e) {
      words += " " + e.getMessage();
    }
    int status = process.onExit().join().exitValue();
    String how = status > SIGNAL_BASE ? "signal " + (status - SIGNAL_BASE) : "status " + status;
    answers.add(
        new WorkerAnswer(
            WorkerAnswer.Type.BROKEN,
            "the worker crashed with " + how + (words.isBlank() ? "" : ":" + words)));
  }

  /** Ends the process, by force if it does not end by itself. */
  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, EXIT_MS, MILLISECONDS).join().destroyForcibly();
    // A process that is stuck inside a driver can outlast even that.
    process.onExit().completeOnTimeout(process, EXIT_MS, MILLISECONDS).join();
  }
}
