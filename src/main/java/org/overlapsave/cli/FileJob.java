package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.FilterBank;
import org.overlapsave.io.Format;
import org.overlapsave.io.Inputs;
import org.overlapsave.io.Meter;
import org.overlapsave.io.OutputFile;
import org.overlapsave.io.Places;
import org.overlapsave.io.Reading;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.SignalSource;

/** The steps that the commands on files share. The device starts while the files are read. */
final class FileJob implements AutoCloseable {
  private final InputOptions options;
  private final @Nullable Path output;
  private final Stages stages = new Stages();
  private final CompletableFuture<?> deviceStarted;

  FileJob(InputOptions options, @Nullable Path output) throws IOException {
    if (output != null) {
      Places.requireApart(output, options.signal, options.filters);
    }
    this.options = options;
    this.output = output;
    this.deviceStarted = CompletableFuture.runAsync(() -> start(options.device.selector));
  }

  /** A first buffer loads the driver and makes its context, and builds no kernel. */
  private static void start(@Nullable String device) {
    try (FilterBank bank = FilterBank.real(new float[] {1}).device(device).open()) {
      bank.deviceBuffer(SampleType.F32, 1, 1).close();
    }
  }

  Meter meter() {
    return stages;
  }

  void endProgress() {
    stages.close();
  }

  Inputs read(Function<Path, Format> formats, @Nullable Integer filterCount) throws IOException {
    Reading reading =
        new Reading(formats, options.precision, options.comma, Places.scratch(output), stages);
    return Inputs.open(options.signal, options.filters, filterCount, reading);
  }

  FilterBank open(BankBuilder builder) {
    try {
      deviceStarted.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
    return naming(options.filters.toString(), builder.device(options.device.selector)::open);
  }

  void convolve(FilterBank bank, SignalSource signal, Inputs inputs, OutputFile into)
      throws IOException {
    into.fill(
        bank.outputType(signal.type()),
        inputs.shape(bank.outputLength(signal.length())),
        sink ->
            onSignal(
                () -> {
                  bank.convolve(signal, sink);
                  return sink;
                }));
    into.commit();
  }

  <T> T onSignal(Supplier<T> call) {
    return naming(options.signal.toString(), call);
  }

  /** The library says what is wrong and where, but knows no file. */
  private static <T> T naming(String file, Supplier<T> call) {
    try {
      return call.get();
    } catch (InputException e) {
      String message = String.valueOf(e.getMessage());
      if (message.startsWith(file)) {
        throw e;
      }
      InputException named = new InputException("%s: %s", file, message);
      named.initCause(e);
      throw named;
    }
  }

  /** Waits for the device, since a driver may crash if the process ends while it starts. */
  @Override
  public void close() {
    stages.close();
    deviceStarted.exceptionally(failure -> null).join();
  }
}
