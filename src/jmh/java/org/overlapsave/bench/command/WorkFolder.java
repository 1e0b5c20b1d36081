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
import org.apache.commons.io.file.PathUtils;

/** A scratch folder inside the working one, in which a benchmark runs {@code ols}. */
public final class WorkFolder implements Closeable {
  private final Path java = Path.of(System.getProperty("java.home"), "bin", "java");
  private final Path jar =
      Path.of(
          URI.create(
              WorkFolder.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  private final ByteBuffer block = ByteBuffer.allocateDirect(1 << 20);
  private final Path path;

  public WorkFolder() throws IOException {
    path = Files.createTempDirectory(Path.of("").toAbsolutePath(), "ols-bench");
  }

  public Path path() {
    return path;
  }

  /** Runs the jar that holds this class, and fails with its output unless it succeeds. */
  public void ols(List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(java.toString(), "-jar", jar.toString()));
    command.addAll(arguments);
    Path log = path.resolve("log");
    ProcessBuilder process = new ProcessBuilder(command).directory(path.toFile());
    if (process.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor() != 0) {
      throw new IllegalStateException(command + " failed: " + Files.readString(log));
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
