package org.overlapsave.bench.command;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times {@code ols} from the start of its JVM to its exit, and checks every output. The warm-up
 * fills the driver's kernel cache. Run it from the runnable jar.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(1)
@Warmup(iterations = 1)
@Measurement(iterations = 5)
public class CommandBenchmark {
  private static final int FILTERS = 8;

  @Benchmark
  public void process(Site site) throws IOException, InterruptedException {
    site.run();
  }

  /** The limit for {@code large}: as many bytes, written to the same folder and nothing else. */
  @Benchmark
  public void disk(Disk disk) throws IOException {
    ByteBuffer block = ByteBuffer.allocateDirect(1 << 20);
    try (FileChannel file = FileChannel.open(disk.folder.resolve("bytes"), CREATE_NEW, WRITE)) {
      for (long left = 8L * FILTERS * Job.LARGE.length; left > 0; ) {
        left -= file.write(block.clear());
      }
    }
  }

  /** Each has 8 complex filters of 257 taps. */
  public enum Job {
    /** {@code f} on text. */
    TEXT(1 << 20),
    /** {@code convolve} on so little that it is all start-up. */
    SMALL(1 << 12),
    /** {@code convolve} with 2 GiB of raw output. */
    LARGE(1 << 25);

    final int length;

    Job(int length) {
      this.length = length;
    }
  }

  /** A scratch folder inside the working one. */
  @State(Scope.Thread)
  public static class Disk {
    Path folder;

    @Setup(Level.Iteration)
    public void create() throws IOException {
      folder = Files.createTempDirectory(Path.of("").toAbsolutePath(), "ols-bench");
    }

    @TearDown(Level.Iteration)
    public void delete() throws IOException {
      PathUtils.deleteDirectory(folder);
    }
  }

  /** A job's files and its command line. */
  @State(Scope.Thread)
  public static class Site {
    @Param public Job job;

    @Param("default")
    public String device;

    private final Disk disk = new Disk();
    private final List<String> command = new ArrayList<>();
    private Workload workload;

    @Setup(Level.Trial)
    public void write() throws IOException, URISyntaxException {
      disk.create();
      workload = new Workload(disk.folder, job == Job.TEXT, job.length, FILTERS);
      Path jar = Path.of(Site.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(List.of("-jar", jar.toString()));
      command.addAll(workload.arguments());
      if (!device.equals("default")) {
        command.addAll(List.of("--device", device));
      }
    }

    void run() throws IOException, InterruptedException {
      Path log = disk.folder.resolve("log");
      ProcessBuilder process = new ProcessBuilder(command).directory(disk.folder.toFile());
      if (process.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor() != 0) {
        throw new IllegalStateException(command + " failed: " + Files.readString(log));
      }
    }

    @TearDown(Level.Iteration)
    public void verify() throws IOException {
      workload.verify();
      Files.delete(workload.output());
    }

    @TearDown(Level.Trial)
    public void delete() throws IOException {
      disk.delete();
    }
  }
}
