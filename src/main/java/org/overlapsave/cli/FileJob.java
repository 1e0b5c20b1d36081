package org.overlapsave.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.FilterBank;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.io.InputFile;
import org.overlapsave.io.JobInputs;
import org.overlapsave.io.Meter;
import org.overlapsave.io.Places;
import org.overlapsave.io.ReadOptions;
import org.overlapsave.model.InputException;

/** The steps that the commands on files share. The device starts while the files are read. */
final class FileJob implements AutoCloseable {
  private final InputOptions options;
  private final List<Path> outputs;
  private final PrintWriter messages;
  private final Stages stages = new Stages();
  private final CompletableFuture<?> deviceStarted;
  private String signalName = "";
  private String filtersName = "";

  /** A call that reads the signal. */
  @FunctionalInterface
  interface SignalWork {
    void run() throws IOException;
  }

  FileJob(InputOptions options, List<Path> outputs, PrintWriter messages) throws IOException {
    this.options = options;
    this.outputs = outputs;
    this.messages = messages;
    requireApart(List.of(options.signal, options.filters));
    this.deviceStarted = CompletableFuture.runAsync(() -> start(options.device.selector));
  }

  /** A first buffer loads the driver and makes its context, and builds no kernel. */
  private static void start(@Nullable String device) {
    Devices.select(device).allocate(Float.BYTES).close();
  }

  Meter meter() {
    return stages;
  }

  void endProgress() {
    stages.close();
  }

  /** Opens the inputs of {@code convolve} or {@code detect}, and says what they hold. */
  JobInputs read(BankOptions bank) throws IOException {
    if (bank.postFile != null) {
      requireApart(List.of(bank.postFile));
    }
    return read(
        options.signal(bank.channels, bank.channelAxis()),
        options.filters(bank.filterCount),
        bank.rate(),
        false);
  }

  /** Opens inputs as the original's programs do. */
  JobInputs readOriginal(int filterCount) throws IOException {
    return read(
        options.signal(1, null).orText(), options.filters(filterCount).orText(), null, true);
  }

  private JobInputs read(
      InputFile signal, InputFile filters, @Nullable Double rate, boolean original)
      throws IOException {
    signalName = signal.name();
    filtersName = filters.name();
    Path scratch = Places.scratch(outputs.isEmpty() ? null : outputs.get(0));
    JobInputs inputs =
        JobInputs.open(
            signal,
            filters,
            rate,
            new ReadOptions(options.precision, options.comma, original, scratch, stages));
    try {
      requireApart(inputs.files());
    } catch (IOException | RuntimeException e) {
      inputs.close();
      throw e;
    }
    endProgress();
    inputs.summaries().forEach(messages::println);
    return inputs;
  }

  private void requireApart(List<Path> inputs) throws IOException {
    for (Path output : outputs) {
      Places.requireApart(output, inputs.toArray(Path[]::new));
    }
  }

  FilterBank open(BankBuilder builder) {
    // A missing device is no fault of the filters. The bank is planned while the context is made.
    Devices.select(options.device.selector);
    try {
      return builder.device(options.device.selector).open();
    } catch (InputException e) {
      throw naming(filtersName, e);
    }
  }

  void onSignal(SignalWork work) throws IOException {
    try {
      work.run();
    } catch (InputException e) {
      throw naming(signalName, e);
    }
  }

  /** The library says what is wrong and where, but knows no file. */
  private InputException naming(String file, InputException error) {
    String message = String.valueOf(error.getMessage());
    Stream<String> names =
        Stream.concat(
            Stream.of(signalName, filtersName, "standard output"),
            outputs.stream().map(Path::toString));
    if (names.anyMatch(name -> message.matches("(?s)" + Pattern.quote(name) + "[ ,:].*"))) {
      return error;
    }
    InputException named = new InputException("%s: %s", file, message);
    named.initCause(error);
    return named;
  }

  /** Waits for the device, since a driver may crash if the process ends while it starts. */
  @Override
  public void close() {
    stages.close();
    deviceStarted.exceptionally(failure -> null).join();
  }
}
