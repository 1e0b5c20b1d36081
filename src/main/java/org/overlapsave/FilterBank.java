package org.overlapsave;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.run.Extent;
import org.overlapsave.internal.run.Feed;
import org.overlapsave.internal.run.Pipeline;
import org.overlapsave.internal.run.Selection;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Target;
import org.overlapsave.internal.run.Window;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/**
 * Filters of one length on a device, prepared once for any number of signals.
 *
 * <pre>{@code
 * try (FilterBank bank = FilterBank.real(taps).mode(Mode.SAME).open()) {
 *   float[][] filtered = bank.convolve(signal);
 * }
 * }</pre>
 *
 * <p>The output has a row for each filter. It is complex if the signal or the filters are, and
 * double if either is. The first call for a type and size of signal builds kernels and transforms
 * the filters; later ones reuse both.
 *
 * <p>An empty signal, a NaN or an infinity in it, output of the wrong shape, and a result that its
 * type cannot hold are an {@link InputException}. The bank stays usable, but output that the caller
 * supplied may have been written to. A failing device throws {@link
 * org.overlapsave.model.DeviceException}.
 *
 * <p>Threads may share a bank. Their calls take turns, and each returns when its work is done.
 * After {@link #close}, work on the bank, its buffers or its streams throws {@link
 * IllegalStateException}.
 */
public final class FilterBank implements AutoCloseable {
  private final Pipeline pipeline;
  private final LongFunction<Window> windows;
  private final Set<SampleBuffer> buffers = ConcurrentHashMap.newKeySet();

  FilterBank(Pipeline pipeline, LongFunction<Window> windows) {
    this.pipeline = pipeline;
    this.windows = windows;
  }

  /** {@return a builder for real filters, one in each array} */
  public static BankBuilder real(float[]... filters) {
    return of(HostRows.of(filters, false));
  }

  /** {@return a builder for real filters, one in each array} */
  public static BankBuilder real(double[]... filters) {
    return of(HostRows.of(filters, false));
  }

  /** {@return a builder for complex filters, one in each array: re, im, re, im and so on} */
  public static BankBuilder complex(float[]... filters) {
    return of(HostRows.of(filters, true));
  }

  /** {@return a builder for complex filters, one in each array: re, im, re, im and so on} */
  public static BankBuilder complex(double[]... filters) {
    return of(HostRows.of(filters, true));
  }

  /** {@return a builder for filters of any type} */
  public static BankBuilder of(List<Samples> filters) {
    return new BankBuilder(filters);
  }

  /** {@return the devices of this machine} */
  public static List<DeviceInfo> devices() {
    return Devices.all().stream().map(Device::info).toList();
  }

  /** {@return the device that this bank runs on} */
  public DeviceInfo device() {
    return pipeline.device().info();
  }

  /** {@return the method and convolution length of the latest call, if there was one} */
  public Optional<Choice> lastChoice() {
    return pipeline.lastPlan().map(plan -> new Choice(plan.method(), plan.convLength()));
  }

  /** {@return the number of filters, and so of output rows} */
  public int filterCount() {
    return pipeline.taps().count();
  }

  /** {@return the type of the output for a signal of the given type} */
  public SampleType outputType(SampleType signal) {
    return pipeline.job(signal).output();
  }

  /** {@return the samples in each row of output for a signal of the given length} */
  public long outputLength(long signalLength) {
    return window(signalLength).count();
  }

  /** {@return the output of real filters for a real signal, in single precision} */
  public float[][] convolve(float[] signal) {
    return convolveReal(Samples.real(signal)).toArray(new float[0][]);
  }

  /** {@return the output of real filters for a real signal, in double precision} */
  public double[][] convolve(double[] signal) {
    return convolveReal(Samples.real(signal)).toArray(new double[0][]);
  }

  private List<Object> convolveReal(Samples signal) {
    if (pipeline.taps().type().complex()) {
      throw new InputException(
          "with complex filters, say what the array holds: Samples.real or Samples.complex");
    }
    if (outputType(signal.type()) != signal.type()) {
      throw new InputException(
          "this bank's output is %s, so it needs an array of that type or Samples.real(signal)",
          outputType(signal.type()).label());
    }
    return convolve(signal).stream().map(row -> row.buffer().array()).toList();
  }

  /** {@return the output for a signal of any type, in new arrays} */
  public List<Samples> convolve(Samples signal) {
    pipeline.turns().checkOpen();
    List<Samples> output =
        HostRows.allocate(outputType(signal.type()), filterCount(), outputLength(signal.length()));
    store(Signal.of(signal), Target.of(output));
    return output;
  }

  /** Convolves into your arrays, one for each filter. Complex output takes two numbers a sample. */
  public void convolve(Samples signal, float[][] output) {
    convolve(signal, HostRows.of(output, outputType(signal.type()).complex()));
  }

  /** Convolves into your arrays, one for each filter. Complex output takes two numbers a sample. */
  public void convolve(Samples signal, double[][] output) {
    convolve(signal, HostRows.of(output, outputType(signal.type()).complex()));
  }

  /**
   * Convolves into your memory: a row of {@link #outputType} and {@link #outputLength} for each
   * filter. A row may be the signal itself.
   */
  public void convolve(Samples signal, List<Samples> output) {
    checkRows(output.size());
    for (Samples row : output) {
      checkRow(row.type(), row.length(), signal.type(), outputLength(signal.length()));
    }
    store(Signal.of(HostRows.apart(signal, output)), Target.of(output));
  }

  /** Convolves a signal of any length in constant memory. Neither argument may call this bank. */
  public void convolve(SignalSource signal, OutputSink output) {
    Executor callbacks = pipeline.turns().callbacks();
    store(Signal.of(signal, callbacks), Target.of(output, callbacks));
  }

  /**
   * Convolves a buffer of one row into another, with no copy through the Java heap. Each may be
   * pinned or on the device, and may come from any bank on the same device.
   */
  public void convolve(SampleBuffer signal, SampleBuffer output) {
    if (signal == output) {
      throw new InputException("the signal and the output must be different buffers");
    }
    checkRows(output.rows());
    checkRow(output.type(), output.length(), signal.type(), outputLength(signal.length()));
    try (SampleBuffer.Use in = signal.useOn(pipeline);
        SampleBuffer.Use out = output.useOn(pipeline)) {
      store(in.signal(), out.target());
    }
  }

  private void store(Signal signal, Target target) {
    Extent extent = pipeline.extent(signal.type());
    pipeline.store(signal, window(signal.length()), extent, target);
    extent.check();
  }

  /**
   * {@return the output samples that a search selects} They are compared on the device, and the
   * output is never stored. It must be real: see {@link BankBuilder#post}.
   */
  public Hits detect(Samples signal, Search search) {
    return detect(Signal.of(signal), search);
  }

  /** {@return the hits in a signal of any length} The source must not call this bank. */
  public Hits detect(SignalSource signal, Search search) {
    return detect(Signal.of(signal, pipeline.turns().callbacks()), search);
  }

  /** {@return the hits in a buffer of one row} */
  public Hits detect(SampleBuffer signal, Search search) {
    try (SampleBuffer.Use in = signal.useOn(pipeline)) {
      return detect(in.signal(), search);
    }
  }

  private Hits detect(Signal signal, Search search) {
    Selection selection = search.start(filterCount(), outputType(signal.type()));
    Extent extent = pipeline.extent(signal.type());
    pipeline.detect(signal, window(signal.length()), extent, selection, 0);
    return new Hits(selection.rest(extent));
  }

  /** {@return a convolution of a signal that comes in blocks of the given type} */
  public ConvolutionStream stream(SampleType signal) {
    return new ConvolutionStream(this, pipeline, new Feed(pipeline, signal, windows), signal);
  }

  /** {@return a search of a signal that comes in blocks of the given type} */
  public SearchStream stream(SampleType signal, Search search) {
    Selection selection = search.start(filterCount(), outputType(signal));
    return new SearchStream(
        pipeline, new Feed(pipeline, signal, windows), pipeline.extent(signal), selection);
  }

  /** {@return rows of zeros in host memory that the device reaches at the link's full speed} */
  public PinnedBuffer pinnedBuffer(SampleType type, int rows, int length) {
    return own(() -> new PinnedBuffer(pipeline, buffers, type, rows, length));
  }

  /** {@return rows of zeros in the device's memory} */
  public DeviceBuffer deviceBuffer(SampleType type, int rows, int length) {
    return own(() -> new DeviceBuffer(pipeline, buffers, type, rows, length));
  }

  private <T extends SampleBuffer> T own(Supplier<T> allocation) {
    return pipeline
        .turns()
        .take(
            () -> {
              T buffer = allocation.get();
              buffers.add(buffer);
              return buffer;
            });
  }

  /**
   * {@return the milliseconds, on the device's clock, of the kernels that convolve or detect while
   * {@code calls} runs} Make the calls on this thread. Each launch is waited for, so transfers do
   * not overlap kernels meanwhile.
   */
  public double timeKernels(Runnable calls) {
    return pipeline.time(calls);
  }

  private Window window(long signalLength) {
    if (signalLength <= 0) {
      throw new InputException("the signal is empty");
    }
    return windows.apply(signalLength);
  }

  void checkRows(int rows) {
    if (rows != filterCount()) {
      throw new InputException(
          "the output needs a row for each of %d filters, but has %d", filterCount(), rows);
    }
  }

  void checkRow(SampleType type, int length, SampleType signal, long needed) {
    if (type != outputType(signal) || length != needed) {
      throw new InputException(
          "a row of output needs %d samples of %s, but has %d of %s",
          needed, outputType(signal).label(), length, type.label());
    }
  }

  /** Waits for a call in progress, then frees all that the bank holds, its buffers included. */
  @Override
  public void close() {
    pipeline.close();
    buffers.forEach(SampleBuffer::close);
  }
}
