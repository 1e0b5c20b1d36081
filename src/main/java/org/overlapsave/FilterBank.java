package org.overlapsave;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Filters;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.internal.run.Request;
import org.overlapsave.internal.run.Signal;
import org.overlapsave.internal.run.Target;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.internal.search.Searcher;
import org.overlapsave.internal.search.Searches;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.FilterSource;
import org.overlapsave.model.InputException;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/**
 * Filters on a device, prepared once for any number of signals.
 *
 * <pre>{@code
 * try (FilterBank bank = FilterBank.real(taps).mode(Mode.SAME).open()) {
 *   float[][] filtered = bank.convolve(signal);
 * }
 * }</pre>
 *
 * <p>Each channel of a signal goes through every filter, and gives a row of output for each. It is
 * complex if the signal or the filters are, and double if either is. The first call for a type and
 * size of signal builds kernels and transforms the filters; later ones reuse both.
 *
 * <p>An empty signal, a NaN or an infinity in it, output of the wrong shape, and a result that its
 * type cannot hold are an {@link InputException}. The bank stays usable, but output that the caller
 * supplied may have been written to. A failing device throws {@link
 * org.overlapsave.model.DeviceException}. {@link Thread#interrupt} ends a call with a {@link
 * java.util.concurrent.CancellationException}, and leaves the bank usable and the thread
 * interrupted.
 *
 * <p>Threads may share a bank. Their calls take turns, and each returns when its work is done.
 * After {@link #close}, work on the bank, its buffers or its streams throws {@link
 * IllegalStateException}.
 */
public final class FilterBank implements AutoCloseable {
  final Engine engine;

  private final Bank bank;
  private final double[] shifts;
  private final Searches searches;
  private final Set<Allocation> allocations = ConcurrentHashMap.newKeySet();
  private final Cleaner.Cleanable cleanable;

  /** {@code shifts} has a frequency for each of a filter's rows. */
  FilterBank(Engine engine, double[] shifts) {
    this.engine = engine;
    this.bank = engine.bank();
    this.shifts = shifts;
    this.searches = new Searches(engine);
    Set<Allocation> held = allocations;
    this.cleanable = Abandoned.watch(this, engine.device(), () -> close(engine, held));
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

  /** {@return a builder for filters of any types and lengths} */
  public static BankBuilder of(List<Samples> filters) {
    List<Samples> given = List.copyOf(filters);
    return new BankBuilder(correlate -> Filters.copyOf(given, correlate));
  }

  /** {@return a builder for filters that are read as they are needed, however many there are} */
  public static BankBuilder of(FilterSource filters) {
    return new BankBuilder(correlate -> Filters.of(filters, correlate));
  }

  /** {@return the devices of this machine} */
  public static List<DeviceInfo> devices() {
    return Devices.all().stream().map(Device::info).toList();
  }

  /** {@return the device that this bank runs on} */
  public DeviceInfo device() {
    return engine.device().info();
  }

  /** {@return how the latest call computed its longest filters, if there was a call} */
  public Optional<Choice> lastChoice() {
    return engine
        .lastPlan()
        .map(plan -> new Choice(plan.method(), plan.convLength(), plan.screened()));
  }

  /** {@return the number of filters} */
  public int filterCount() {
    return bank.filters().count();
  }

  /**
   * {@return the rows of output for a signal of this many channels} With F filters and S shifts,
   * row (c · F + f) · S + s is channel c through filter f at shift s. In a paired bank it is c · S
   * + s.
   */
  public int outputRows(int channels) {
    return bank.rows(channels);
  }

  /** {@return the type of the output for a signal of the given type} */
  public SampleType outputType(SampleType signal) {
    return bank.operation(signal).output();
  }

  /**
   * {@return the samples in each row of output for a signal of the given length}
   *
   * @throws InputException if the rows would differ in length
   */
  public long outputLength(long signalLength) {
    if (signalLength <= 0) {
      throw new InputException("the signal is empty");
    }
    return bank.outputLength(signalLength);
  }

  /** {@return the output of real filters for a real signal, in single precision} */
  public float[][] convolve(float[] signal) {
    return convolve(new float[][] {signal});
  }

  /** {@return the output of real filters for a real signal, in double precision} */
  public double[][] convolve(double[] signal) {
    return convolve(new double[][] {signal});
  }

  /** {@return the output of real filters for real channels, in single precision} */
  public float[][] convolve(float[][] channels) {
    return convolveReal(HostRows.of(channels, false), SampleType.F32).toArray(new float[0][]);
  }

  /** {@return the output of real filters for real channels, in double precision} */
  public double[][] convolve(double[][] channels) {
    return convolveReal(HostRows.of(channels, false), SampleType.F64).toArray(new double[0][]);
  }

  private List<Object> convolveReal(List<Samples> channels, SampleType type) {
    if (bank.filters().type().complex()) {
      throw new InputException(
          "with complex filters, say what the array holds: Samples.real or Samples.complex");
    }
    if (outputType(type) != type) {
      throw new InputException(
          "this bank's output is %s, so it needs an array of that type or Samples.real(signal)",
          outputType(type).label());
    }
    return convolve(channels).stream().map(row -> row.buffer().array()).toList();
  }

  /** {@return the output for a signal of any type, in new arrays} */
  public List<Samples> convolve(Samples signal) {
    return convolve(List.of(signal));
  }

  /** {@return the output for channels of one type and length, in new arrays} */
  public List<Samples> convolve(List<Samples> channels) {
    engine.lock().checkOpen();
    Signal signal = Signal.of(HostRows.channels(channels));
    List<Samples> output =
        HostRows.allocate(
            outputType(signal.type()),
            outputRows(signal.channels()),
            outputLength(signal.length()));
    store(signal, Target.of(output));
    return output;
  }

  /** Convolves into your arrays, one for each row. Complex output takes two numbers a sample. */
  public void convolve(Samples signal, float[][] output) {
    convolve(signal, HostRows.of(output, outputType(signal.type()).complex()));
  }

  /** Convolves into your arrays, one for each row. Complex output takes two numbers a sample. */
  public void convolve(Samples signal, double[][] output) {
    convolve(signal, HostRows.of(output, outputType(signal.type()).complex()));
  }

  /**
   * Convolves into your memory: {@link #outputRows} rows of {@link #outputType} and {@link
   * #outputLength}. A row may be the signal itself.
   */
  public void convolve(Samples signal, List<Samples> output) {
    convolve(List.of(signal), output);
  }

  /** As {@link #convolve(Samples, List)}, for channels of one type and length. */
  public void convolve(List<Samples> channels, List<Samples> output) {
    List<Samples> given = HostRows.channels(channels);
    List<Samples> rows = List.copyOf(output);
    HostRows.checkCount(bank, rows.size(), given.size());
    SampleType type = outputType(given.get(0).type());
    long length = outputLength(given.get(0).length());
    HostRows.forEach(rows, row -> HostRows.check(row.type(), row.length(), type, length));
    store(Signal.of(HostRows.apart(given, rows)), Target.of(rows));
  }

  /**
   * Convolves a signal of any length in constant memory. A {@link
   * org.overlapsave.model.ChannelSource} has several channels. Neither argument may call this bank.
   */
  public void convolve(SignalSource signal, OutputSink output) {
    Executor callbacks = engine.lock().callbacks();
    outputLength(signal.length());
    store(Signal.of(signal, callbacks), Target.of(output, callbacks));
  }

  /**
   * Convolves a buffer with a row for each channel into another, with no copy through the Java
   * heap. Each may be pinned or on the device, and may come from any bank on the same device.
   */
  public void convolve(SampleBuffer signal, SampleBuffer output) {
    if (signal == output) {
      throw new InputException("the signal and the output must be different buffers");
    }
    signal.checkDevice(this);
    signal.run(() -> output.take(this, signal.signal()));
  }

  /** Convolves a buffer with a row for each channel into a sink, which must not call this bank. */
  public void convolve(SampleBuffer signal, OutputSink output) {
    outputLength(signal.length());
    signal.checkDevice(this);
    signal.run(() -> store(signal.signal(), Target.of(output, engine.lock().callbacks())));
  }

  /** Convolves a source, which must not call this bank, into a buffer. */
  public void convolve(SignalSource signal, SampleBuffer output) {
    output.take(this, Signal.of(signal, engine.lock().callbacks()));
  }

  void store(Signal signal, Target target) {
    RangeCheck range = engine.rangeCheck(signal.type(), signal.channels());
    run(() -> engine.store(Request.whole(signal), target, range));
    range.check();
  }

  /**
   * {@return the output samples that a search selects} They are compared on the device, and the
   * output is never stored. It must be real: see {@link BankBuilder#post}.
   */
  public Hits detect(Samples signal, Search search) {
    return detect(List.of(signal), search);
  }

  /** {@return the hits in channels of one type and length} */
  public Hits detect(List<Samples> channels, Search search) {
    return detect(Signal.of(HostRows.channels(channels)), search);
  }

  /** {@return the hits in a signal of any length} The source must not call this bank. */
  public Hits detect(SignalSource signal, Search search) {
    return detect(Signal.of(signal, engine.lock().callbacks()), search);
  }

  /** {@return the hits in a buffer with a row for each channel} */
  public Hits detect(SampleBuffer signal, Search search) {
    signal.checkDevice(this);
    return signal.use(() -> detect(signal.signal(), search));
  }

  private Hits detect(Signal signal, Search search) {
    Searcher searcher = searcher(signal.type(), signal.channels(), search);
    run(() -> searcher.search(Request.whole(signal)));
    return hits(searcher.rest(), searcher);
  }

  Searcher searcher(SampleType signal, int channels, Search search) {
    return new Searcher(searches, search.query(bank, outputType(signal)), signal, channels);
  }

  Hits hits(HitList list, Searcher searcher) {
    return new Hits(list, bank, shifts, searcher.counts());
  }

  /** {@return a convolution of a signal that comes in blocks of the given type} */
  public ConvolutionStream stream(SampleType signal) {
    return stream(signal, 1);
  }

  /** {@return the same for a signal of several channels} */
  public ConvolutionStream stream(SampleType signal, int channels) {
    return new ConvolutionStream(this, signal, channels);
  }

  /** {@return a search of a signal that comes in blocks of the given type} */
  public SearchStream stream(SampleType signal, Search search) {
    return stream(signal, 1, search);
  }

  /** {@return the same for a signal of several channels} */
  public SearchStream stream(SampleType signal, int channels, Search search) {
    return new SearchStream(this, signal, channels, search);
  }

  /** {@return rows of zeros in host memory that the device reaches at the link's full speed} */
  public PinnedBuffer pinnedBuffer(SampleType type, int rows, int length) {
    return allocate(allocation -> new PinnedBuffer(this, allocation, type, rows, length));
  }

  /** {@return rows of zeros in the device's memory} */
  public DeviceBuffer deviceBuffer(SampleType type, int rows, int length) {
    return allocate(allocation -> new DeviceBuffer(this, allocation, type, rows, length));
  }

  private <T extends SampleBuffer> T allocate(Function<Allocation, T> buffer) {
    return call(
        () -> {
          Allocation allocation = new Allocation(allocations);
          try {
            return buffer.apply(allocation);
          } catch (RuntimeException | Error e) {
            allocation.close();
            throw e;
          }
        });
  }

  /**
   * {@return the milliseconds, on the device's clock, of the kernels that convolve or detect while
   * {@code calls} runs} Make the calls on this thread. Each launch is waited for, so transfers do
   * not overlap kernels meanwhile.
   */
  public double timeKernels(Runnable calls) {
    return call(() -> engine.time(calls));
  }

  <T> T call(Supplier<T> work) {
    return keptAlive(() -> engine.call(work));
  }

  void run(Runnable work) {
    call(
        () -> {
          work.run();
          return this;
        });
  }

  /** Runs work during which the bank must not count as abandoned. */
  <T> T keptAlive(Supplier<T> work) {
    try {
      return work.get();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * Waits for a call in progress, then frees all that the bank holds, its buffers included. A bank
   * that is never closed is freed some time after neither it nor a buffer or stream of it is in
   * use.
   */
  @Override
  public void close() {
    close(engine, allocations);
    cleanable.clean();
  }

  private static void close(Engine engine, Set<Allocation> allocations) {
    engine.close();
    allocations.forEach(Allocation::close);
  }
}
