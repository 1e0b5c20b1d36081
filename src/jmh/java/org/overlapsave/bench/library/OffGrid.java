package org.overlapsave.bench.library;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.overlapsave.bench.library.JobTimer.Result;
import org.overlapsave.bench.library.JobTimer.Speeds;
import org.overlapsave.bench.library.JobTimer.Station;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.model.Named;
import org.overlapsave.model.SampleType;

/**
 * Draws jobs from a seed, and times each through every {@link Interface} against that interface's
 * limit. It prints a CSV row for each, after the answer has been verified. A failure gets a row
 * with its error, and the run goes on to end with status 1.
 *
 * <pre>java -cp target/ols.jar org.overlapsave.bench.library.OffGrid SEED JOBS [DEVICE]</pre>
 *
 * <p>Before the class's name, {@code -Dinterfaces=host,python} chooses among the interfaces, {@code
 * -Dscale=0.05} makes the jobs smaller, and {@code -Dscript=PATH} says where off_grid.py is.
 */
public final class OffGrid {
  private static final int LINK_BYTES = 64 << 20;
  private static final String HEADER =
      "job,call,interface,type,post,mode,channel_count,signal_length,filter_length,shortest_filter,"
          + "filter_count,decimation,hits,device,method,conv_length,screened,ms,limit_ms,limit_share,error";

  /** For calls whose times are thrown away. */
  private static final Speeds UNKNOWN = new Speeds(Double.NaN, Double.NaN);

  private final Station station;
  private final Set<Interface> interfaces;
  private volatile boolean failed;

  private OffGrid(Station station, Set<Interface> interfaces) {
    this.station = station;
    this.interfaces = interfaces;
  }

  public static void main(String[] args) {
    String selector = args.length > 2 ? args[2] : null;
    double scale = Double.parseDouble(System.getProperty("scale", "1"));
    List<DrawnJob> jobs = DrawnJob.draw(Long.parseLong(args[0]), Integer.parseInt(args[1]), scale);
    Device device = Devices.select(selector);
    OffGrid bench;
    try (Rig rig = new Rig(device);
        PythonProcess python = new PythonProcess()) {
      bench = new OffGrid(new Station(selector, device, rig, python), chosenInterfaces());
      Integer rehearsed = Integer.getInteger("rehearse");
      if (rehearsed == null) {
        bench.run(jobs, List.of(args));
      } else {
        bench.rehearse(jobs.get(rehearsed));
      }
    }
    System.exit(bench.failed ? 1 : 0);
  }

  private static Set<Interface> chosenInterfaces() {
    String names = System.getProperty("interfaces");
    return names == null
        ? EnumSet.allOf(Interface.class)
        : EnumSet.copyOf(
            Stream.of(names.split(",")).map(name -> Named.parse(Interface.class, name)).toList());
  }

  private void run(List<DrawnJob> jobs, List<String> arguments) {
    long start = System.nanoTime();
    prepare(jobs.size(), arguments);
    Speeds speeds = new Speeds(station.rig().writeBandwidth() / 1e3, linkBytesPerMs());
    System.err.printf(
        Locale.ROOT,
        "%s: memory %.0f GB/s, link %.1f GB/s, kernels built in %.0f s%n",
        station.device().info().name(),
        speeds.memory() / 1e6,
        speeds.link() / 1e6,
        (System.nanoTime() - start) / 1e9);
    System.out.println(HEADER);
    for (int i = 0; i < jobs.size(); i++) {
      int number = i;
      measure(
          jobs.get(i),
          interfaces,
          speeds,
          Patience.TIMED,
          row -> System.out.println(number + "," + row));
    }
  }

  /** Builds the kernels of all jobs side by side. Meanwhile, short calls get Java to compile. */
  private void prepare(int jobs, List<String> arguments) {
    Set<Interface> ways = EnumSet.copyOf(interfaces);
    ways.removeAll(Set.of(Interface.CHOICE, Interface.SCREEN, Interface.COMMAND));
    Stream<Runnable> warmUps =
        warmUpJobs().map(job -> () -> measure(job, ways, UNKNOWN, Patience.WARM_UP, row -> {}));
    Stream<Runnable> builds = IntStream.range(0, jobs).mapToObj(job -> () -> build(job, arguments));
    ExecutorService pool = Executors.newFixedThreadPool(Parallel.CORES + 2);
    try {
      Stream.concat(warmUps, builds)
          .map(task -> CompletableFuture.runAsync(task, pool))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      pool.shutdown();
    }
  }

  /** The search is large enough for the screen, where there is one. */
  private Stream<DrawnJob> warmUpJobs() {
    Dimensions search = Row.DETECT_DEVICE.size;
    return Stream.of(
        new DrawnJob(Row.SHORT_8_FILTERS.size, false),
        new DrawnJob(
            station.device().screens()
                ? search.withLength(1 << 16).withFilters(2048)
                : search.withLength(1 << 10),
            true));
  }

  /**
   * Has a process of its own rehearse a job, which leaves the kernels in the driver's cache. One
   * process builds only one kernel at a time.
   */
  private static void build(int job, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Drehearse=" + job, "-cp", System.getProperty("java.class.path")));
    command.add(OffGrid.class.getName());
    command.addAll(arguments);
    try {
      int status =
          new ProcessBuilder(command)
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.INHERIT)
              .start()
              .onExit()
              .join()
              .exitValue();
      if (status != 0) {
        System.err.println("The rehearsal of job " + job + " ended with status " + status + ".");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Python and the command use the kernels of the host's row. */
  private void rehearse(DrawnJob job) {
    Set<Interface> ways = EnumSet.copyOf(interfaces);
    if (ways.removeAll(Set.of(Interface.PYTHON, Interface.COMMAND))) {
      ways.add(Interface.HOST);
    }
    measure(job, ways, UNKNOWN, Patience.ONCE, row -> {});
  }

  private double linkBytesPerMs() {
    Device device = station.device();
    try (Queue queue = device.queue(0);
        Memory memory = device.allocate(LINK_BYTES);
        Pinned pinned = device.pin(LINK_BYTES)) {
      int count = LINK_BYTES / Float.BYTES;
      ByteBuffer host = pinned.bytes();
      queue.poison(memory, LINK_BYTES);
      return LINK_BYTES
          / Patience.TIMED.ms(
              () -> {
                queue.read(new Plane(memory, SampleType.F32, 0, count), 1, count, host, count);
                queue.finish();
              });
    }
  }

  private void measure(
      DrawnJob job, Set<Interface> ways, Speeds speeds, Patience patience, Consumer<String> rows) {
    try (JobTimer timer = new JobTimer(station, speeds, job, patience)) {
      for (Interface way : ways) {
        try {
          if (timer.applies(way)) {
            rows.accept(row(job, way.label(), figures(timer.time(way))));
          }
        } catch (Exception | OutOfMemoryError e) {
          rows.accept(row(job, way.label(), failure(job, e)));
        }
      }
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      rows.accept(row(job, "", failure(job, e)));
    }
  }

  private static List<Object> figures(Result result) {
    return List.of(
        result.choice().method().label(),
        result.choice().convLength(),
        result.choice().screened(),
        String.format(Locale.ROOT, "%.5f", result.ms()),
        String.format(Locale.ROOT, "%.5f", result.limitMs()),
        String.format(Locale.ROOT, "%.3f", result.limitMs() / result.ms()),
        "");
  }

  private List<Object> failure(DrawnJob job, Throwable error) {
    failed = true;
    System.err.println(job + " failed: " + error);
    return List.of("", "", "", "", "", "", error.toString());
  }

  private String row(DrawnJob job, String way, List<Object> outcome) {
    Dimensions size = job.size();
    Stream<Object> cells =
        Stream.of(
            job.search() ? "detect" : "convolve",
            way,
            size.type().label(),
            size.post().label(),
            size.mode().label(),
            size.channels(),
            size.length(),
            size.taps(),
            size.shortest(),
            size.filters(),
            size.decimation(),
            job.search() ? size.hits() : "",
            station.device().info().name());
    return CSVFormat.RFC4180.format(Stream.concat(cells, outcome.stream()).toArray());
  }
}
