package org.overlapsave.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.sweep.Point;

/**
 * Fills the driver's kernel cache before anything is timed. Drivers build one program at a time in
 * a process, so several workers share the kernels between them. A build that fails is left to the
 * grid, where its points get their rows.
 */
final class KernelBuilds {
  /** Kernels that took longer than this did not come from a cache. */
  private static final double CACHED_MS = 500;

  /** Starting workers costs about as much as building this many kernels. */
  private static final int FEW = 3;

  private static final int MOST_WORKERS = 12;
  private static final long DEVICE_BYTES_EACH = 2L << 30;

  /** The default heap limit is a quarter of the job's memory, so this leaves each worker 1 GiB. */
  private static final long HEAP_BYTES_EACH = 1L << 28;

  private final SweepRequest request;
  private final List<String> command;
  private final BooleanSupplier inTime;

  /** One point for each set of kernels that is not yet built. */
  private final Queue<Point> open = new ConcurrentLinkedQueue<>();

  /** {@code command} starts a worker. No build starts once {@code inTime} is false. */
  KernelBuilds(
      SweepRequest request, List<String> command, List<Point> points, BooleanSupplier inTime) {
    this.request = request;
    this.command = command;
    this.inTime = inTime;
    Set<List<Object>> seen = new HashSet<>();
    points.stream().filter(point -> seen.add(point.code())).forEach(open::add);
  }

  /** The sweep's own worker goes first, and if it finds every kernel cached, no other starts. */
  void run(Supervisor own, Sweep.Listener listener) throws IOException, InterruptedException {
    boolean cached = true;
    while (cached && open.size() > FEW && workers() > 1) {
      OptionalDouble ms = buildNext(own);
      if (ms.isEmpty()) {
        return;
      }
      cached = ms.getAsDouble() < CACHED_MS;
    }
    if (!cached) {
      listener.note("Building the kernels in " + workers() + " workers");
      // The timed points get a worker that has never had to share the device's memory.
      own.dismiss();
      buildSideBySide(workers());
    }
  }

  private int workers() {
    DeviceInfo device = request.device().info();
    Runtime host = Runtime.getRuntime();
    long room =
        Math.min(device.memoryBytes() / DEVICE_BYTES_EACH, host.maxMemory() / HEAP_BYTES_EACH);
    int useful = Math.min(Math.min(MOST_WORKERS, open.size()), host.availableProcessors());
    return device.kind() == DeviceInfo.Kind.JVM ? 1 : (int) Math.min(room, useful);
  }

  private void buildSideBySide(int workers) throws InterruptedException {
    Callable<Integer> worker =
        () -> {
          try (Supervisor supervisor = new Supervisor(request, command)) {
            int built = 0;
            while (buildNext(supervisor).isPresent()) {
              built++;
            }
            return built;
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(workers);
    try {
      for (Future<Integer> ended : threads.invokeAll(Collections.nCopies(workers, worker))) {
        requireNoSignal(ended);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  /** A worker may not even start, as on a card that takes one process at a time. */
  private static void requireNoSignal(Future<Integer> ended) throws InterruptedException {
    try {
      ended.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof InterruptedException signal) {
        throw signal;
      }
    }
  }

  /** Returns the milliseconds that a build took, or nothing if it failed or none is to be made. */
  private OptionalDouble buildNext(Supervisor supervisor) throws IOException, InterruptedException {
    Point point = inTime.getAsBoolean() ? open.poll() : null;
    if (point == null) {
      return OptionalDouble.empty();
    }
    WorkerAnswer answer = supervisor.ask(Worker.ADMIT + Worker.request(point), Duration.ZERO);
    return answer.type() == WorkerAnswer.Type.DONE
        ? OptionalDouble.of(Double.parseDouble(answer.text()))
        : OptionalDouble.empty();
  }
}
