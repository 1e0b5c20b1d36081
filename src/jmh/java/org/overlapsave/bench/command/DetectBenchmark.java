package org.overlapsave.bench.command;

import java.io.IOException;
import java.nio.file.Path;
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
 * Times {@code ols detect} on files of many gigabytes, from the start of its JVM to its exit. It
 * checks the hits of every run, and prints the run's peak resident memory. The warm-up fills the
 * driver's kernel cache. Run it from the runnable jar.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(1)
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@State(Scope.Thread)
public class DetectBenchmark {
  private static final Path IN_MEMORY = Path.of("/dev/shm");

  @Param public Survey survey;

  /** Divides the number of trials, or the bank and the heap, for a smaller machine. */
  @Param("1")
  public int divisor;

  @Param("default")
  public String device;

  private final List<String> javaOptions = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private WorkFolder folder;
  private PlantedSearch search;
  private long peakBytes;

  /** What is searched. */
  public enum Survey {
    /** 256 trials of 2^22 samples, with 201 filters of 421 taps and 1, 2, 4 and 8 harmonics. */
    TRIALS,
    /** 2^20 samples with a bank of 16 GiB, 16384 filters of 131071 taps, and a heap of 1 GiB. */
    BANK
  }

  @Setup(Level.Trial)
  public void write() throws IOException {
    PlantedSearch.Size size =
        switch (survey) {
          case TRIALS -> new PlantedSearch.Size(256 / divisor, 1 << 22, 201, 421, 8);
          case BANK -> new PlantedSearch.Size(1, 1 << 20, 16384 / divisor, (1 << 17) - 1, 1);
        };
    if (survey == Survey.BANK) {
      javaOptions.add("-Xmx" + 1024 / divisor + "m");
    }
    boolean fits = IN_MEMORY.toFile().getUsableSpace() > size.bytes() + (1 << 26);
    folder = fits ? new WorkFolder(IN_MEMORY) : new WorkFolder();
    long start = System.nanoTime();
    search = new PlantedSearch(folder.path(), size);
    System.out.printf(
        "Wrote %.1f GB to %s in %.1f s%n",
        size.bytes() / 1e9, folder.path(), (System.nanoTime() - start) / 1e9);
    arguments.addAll(search.arguments());
    if (!device.equals("default")) {
      arguments.addAll(List.of("--device", device));
    }
  }

  @Benchmark
  public void process() throws IOException, InterruptedException {
    peakBytes = folder.ols(javaOptions, arguments);
  }

  @TearDown(Level.Iteration)
  public void verify() throws IOException {
    System.out.printf("%d hits, %.0f MB resident at most, ", search.verify(), peakBytes / 1e6);
  }

  @TearDown(Level.Trial)
  public void delete() throws IOException {
    folder.close();
  }
}
