package org.overlapsave.bench.command;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/** A scratch folder, by default inside the working one, in which a benchmark runs {@code ols}. */
public final class WorkFolder implements Closeable {
  private static final Pattern RESIDENT = Pattern.compile("Vm(?:HWM|RSS):\\s*(\\d+) kB");

  private final Path java = Path.of(System.getProperty("java.home"), "bin", "java");
  private final Path jar =
      Path.of(
          URI.create(
              WorkFolder.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  private final ByteBuffer block = ByteBuffer.allocateDirect(1 << 20);
  private final Path path;

  public WorkFolder() throws IOException {
    this(Path.of("").toAbsolutePath());
  }

  /** It goes at the JVM's exit too, since JMH skips the tear-down of a trial that fails. */
  WorkFolder(Path parent) throws IOException {
    path = Files.createTempDirectory(parent, "ols-bench");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(path.toFile())));
  }

  public Path path() {
    return path;
  }

  /** Runs the jar that holds this class, and fails with its output unless it succeeds. */
  public void ols(List<String> arguments) throws IOException, InterruptedException {
    ols(List.of(), arguments);
  }

  /**
   * {@return the process's peak resident bytes up to its last 10 ms, or 0 if Linux is not there to
   * tell}
   */
  long ols(List<String> javaOptions, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(java.toString()));
    command.addAll(javaOptions);
    command.addAll(List.of("-jar", jar.toString()));
    command.addAll(arguments);
    Path log = path.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(path.toFile());
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    long peak = 0;
    while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, residentBytes(process));
    }
    if (process.exitValue() != 0) {
      throw new IllegalStateException(command + " failed: " + Files.readString(log));
    }
    return peak;
  }

  /** VmHWM is the peak so far. Some sandboxes have only VmRSS, the present size. */
  private static long residentBytes(Process process) {
    try {
      String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
      return RESIDENT
          .matcher(status)
          .results()
          .mapToLong(kb -> 1024 * Long.parseLong(kb.group(1)))
          .max()
          .orElse(0);
    } catch (IOException e) {
      return 0;
    }
  }

  /** Writes a file through to the disk, which is the limit for a command with as much output. */
  public void fill(long bytes) throws IOException {
    try (FileChannel file = FileChannel.open(path.resolve("bytes"), CREATE_NEW, WRITE)) {
      for (long left = bytes; left > 0; ) {
        left -= file.write(block.clear().limit((int) Math.min(left, block.capacity())));
      }
      file.force(false);
    }
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(path);
  }
}
