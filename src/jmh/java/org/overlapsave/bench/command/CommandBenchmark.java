package org.overlapsave.bench.command;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
    site.folder.ols(site.arguments);
  }

  /** The limit for {@code large}: as many bytes, written to the same folder and nothing else. */
  @Benchmark
  public void disk(Disk disk) throws IOException {
    disk.folder.fill(8L * FILTERS * Job.LARGE.length);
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

  /** An empty folder for each iteration. */
  @State(Scope.Thread)
  public static class Disk {
    private WorkFolder folder;

    @Setup(Level.Iteration)
    public void create() throws IOException {
      folder = new WorkFolder();
    }

    @TearDown(Level.Iteration)
    public void delete() throws IOException {
      folder.close();
    }
  }

  /** A job's files and its command line. */
  @State(Scope.Thread)
  public static class Site {
    @Param public Job job;

    @Param("default")
    public String device;

    private final List<String> arguments = new ArrayList<>();
    private WorkFolder folder;
    private Workload workload;

    @Setup(Level.Trial)
    public void write() throws IOException {
      folder = new WorkFolder();
      workload = new Workload(folder.path(), job == Job.TEXT, job.length, FILTERS);
      arguments.addAll(workload.arguments());
      if (!device.equals("default")) {
        arguments.addAll(List.of("--device", device));
      }
    }

    @TearDown(Level.Iteration)
    public void verify() throws IOException {
      workload.verify();
      Files.delete(workload.output());
    }

    @TearDown(Level.Trial)
    public void delete() throws IOException {
      folder.close();
    }
  }
}
