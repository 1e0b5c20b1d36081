package org.overlapsave.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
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
 * answers its start and then each line of standard input with one {@link Answer}, or a round's
 * batch with one for each point up to the first that fails.
 */
final class Worker {
  static final String BANDWIDTH = "bandwidth";
  private static final String ROUND = "round ";

  private final Executor thread = Executors.newSingleThreadExecutor();
  private final Device device;
  private final Sampler sampler;

  private Worker(Device device, Sampling sampling) {
    this.device = device;
    this.sampler = new Sampler(device, sampling);
  }

  /** Takes the time budget, whether caches are cold and, unless it is the default, the device. */
  public static void main(String[] args) throws IOException {
    serve(() -> Devices.select(args.length > 2 ? args[2] : null), args);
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
      new Worker(device.get(), sampling).listen();
    } catch (RuntimeException | LinkageError e) {
      new Answer(Answer.Type.BROKEN, describe(e)).print();
    } finally {
      System.exit(0);
    }
  }

  /** The input ends when the sweep does, by kill -9 too. This thread stays free to see that. */
  private void listen() throws IOException {
    answer(() -> identity(device));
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
    if (request.startsWith(ROUND)) {
      RoundBatch batch = RoundBatch.fromLine(request.substring(ROUND.length()));
      return sampler
          .measure(batch, early -> new Answer(Answer.Type.DONE, early.toLine()).print())
          .toLine();
    }
    return sampler.measure(PointBlocks.parse(request).get(0)).toLine();
  }

  private void answer(Supplier<String> work) {
    thread.execute(
        () -> {
          try {
            new Answer(Answer.Type.DONE, work.get()).print();
          } catch (WrongResultException e) {
            new Answer(Answer.Type.WRONG, describe(e)).print();
          } catch (RuntimeException | Error e) {
            new Answer(Answer.Type.BROKEN, describe(e)).print();
          }
        });
  }

  /** {@return what must be the same in the sweep and in each of its workers} */
  static String identity(Device device) {
    return device.info().name() + ", " + device.info().driver() + ", kernels " + device.kernels();
  }

  static String request(Point point) {
    return PointBlocks.format(List.of(point));
  }

  static String request(RoundBatch batch) {
    return ROUND + batch.toLine();
  }

  static String describe(Throwable error) {
    boolean ours = error instanceof DeviceException || error instanceof InputException;
    return ours ? String.valueOf(error.getMessage()) : error.toString();
  }
}
