package org.overlapsave.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URLEncoder;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.overlapsave.analysis.PointBlocks;
import org.overlapsave.internal.check.WrongResultException;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.Point;

/**
 * The process that drives the device, so that a driver's crash or hang does not end the sweep. It
 * answers its start and then each line of standard input with one {@link WorkerAnswer}, or a batch
 * with one for each point up to the first that fails.
 */
final class Worker {
  static final String BANDWIDTH = "bandwidth";

  /** Before a point. The answer is any build error, URL-encoded so that it keeps its lines. */
  static final String BUILD = "build ";

  /** Before a point. The answer is the milliseconds that it took to get its kernels ready. */
  static final String ADMIT = "admit ";

  private final Executor thread = Executors.newSingleThreadExecutor();
  private final String identity;
  private final Sampler sampler;

  private Worker(Device device, Catalog catalog, Sampling sampling) {
    this.identity = identity(device, catalog);
    this.sampler = new Sampler(device, catalog, sampling);
  }

  /**
   * Takes the time budget, whether caches are cold, the device (empty for the default) and the
   * files.
   */
  public static void main(String[] args) throws IOException {
    serve(() -> Devices.select(args[2].isEmpty() ? null : args[2]), args);
  }

  static void serve(Supplier<Device> device, String[] args) throws IOException {
    // JMH leaves its forks running when it is stopped.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
    try {
      Sampling sampling = new Sampling(Integer.parseInt(args[0]), Boolean.parseBoolean(args[1]));
      Catalog catalog = Catalog.fromArguments(List.of(args).subList(3, args.length));
      new Worker(device.get(), catalog, sampling).listen();
    } catch (RuntimeException | LinkageError e) {
      new WorkerAnswer(WorkerAnswer.Type.BROKEN, describe(e)).print();
    } finally {
      System.exit(0);
    }
  }

  /** The input ends when the sweep does, by kill -9 too. This thread stays free to see that. */
  private void listen() throws IOException {
    answer(() -> identity);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String request = line;
      answer(() -> work(request));
    }
  }

  private String work(String request) {
    if (request.equals(BANDWIDTH)) {
      return Double.toString(sampler.writeBandwidth());
    }
    if (request.startsWith(BUILD)) {
      Point point = PointBlocks.parse(request.substring(BUILD.length())).get(0);
      return URLEncoder.encode(sampler.buildError(point), UTF_8);
    }
    if (request.startsWith(ADMIT)) {
      Point point = PointBlocks.parse(request.substring(ADMIT.length())).get(0);
      return Double.toString(sampler.admit(point));
    }
    return sampler
        .measure(
            Batch.fromLine(request),
            early -> new WorkerAnswer(WorkerAnswer.Type.DONE, early.toLine()).print())
        .toLine();
  }

  private void answer(Supplier<String> work) {
    thread.execute(
        () -> {
          try {
            new WorkerAnswer(WorkerAnswer.Type.DONE, work.get()).print();
          } catch (WrongResultException e) {
            new WorkerAnswer(WorkerAnswer.Type.WRONG, describe(e)).print();
          } catch (RuntimeException | Error e) {
            new WorkerAnswer(WorkerAnswer.Type.BROKEN, describe(e)).print();
          }
        });
  }

  /** {@return what must be the same in the sweep and in each of its workers} */
  static String identity(Device device, Catalog catalog) {
    String files = catalog.hashes().isEmpty() ? "" : ", files " + catalog.hashes();
    return device.info().name()
        + ", "
        + device.info().driver()
        + ", kernels "
        + device.kernels()
        + files;
  }

  static String request(Point point) {
    return PointBlocks.format(List.of(point));
  }

  static String describe(Throwable error) {
    boolean ours = error instanceof DeviceException || error instanceof InputException;
    return ours ? String.valueOf(error.getMessage()) : error.toString();
  }
}
