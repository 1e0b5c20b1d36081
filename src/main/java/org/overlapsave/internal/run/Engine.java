package org.overlapsave.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Found;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Budget;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.internal.scale.Loudness;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * A bank on a device, with all that it keeps between calls. It plans a call as jobs, and runs them.
 * Everything but {@link #call} and {@link #close} needs a call in progress on the same thread.
 */
public final class Engine implements AutoCloseable {
  /** The samples of a row that the plan for loud parts is chosen for. */
  private static final int TYPICAL_PART = 1 << 20;

  private final Device device;
  private final Bank bank;
  private final Budget budget;
  private final BankLock lock = new BankLock();
  private final SpectraCache cache;
  private final Plans plans;
  private final Screening screening;
  private final Scheduler scheduler;
  private final @Nullable DoubleConsumer listener;
  private double work;
  private double workDone;
  private volatile @Nullable Plan last;

  /** {@code listener} hears what share of each call is done. */
  public Engine(Device device, Bank bank, @Nullable DoubleConsumer listener) {
    this.device = device;
    this.bank = bank;
    this.listener = listener;
    this.budget = Budget.of(device, bank.options().memoryLimit(), bank.history() + 1);
    this.cache = new SpectraCache(budget);
    this.plans = new Plans(device, budget, bank, cache);
    this.screening = new Screening(device);
    this.scheduler = new Scheduler(device, budget, cache, screening);
    // Options that no signal could run with are refused now.
    plans.possible(bank.operation(SampleType.F32), Tile.of(1, 1, 1));
  }

  public Device device() {
    return device;
  }

  public Bank bank() {
    return bank;
  }

  public Budget budget() {
    return budget;
  }

  public BankLock lock() {
    return lock;
  }

  /** {@return the plan of the latest call's longest filters} */
  public Optional<Plan> lastPlan() {
    return Optional.ofNullable(last).map(screening::asRun);
  }

  /** Runs work while no other thread uses the bank. Afterwards the device has no work left. */
  public <T> T call(Supplier<T> body) {
    return lock.hold(
        () -> {
          try {
            return body.get();
          } catch (RuntimeException | Error e) {
            recover(e);
            throw e;
          } finally {
            scheduler.endCall();
            cache.endCall();
          }
        });
  }

  /** After a device's failure, nothing that it holds is trusted. */
  private void recover(Throwable failure) {
    try (SpectraCache suspect = failure instanceof DeviceException ? cache : null) {
      if (suspect != null) {
        plans.forget();
      }
      scheduler.close();
    } catch (RuntimeException also) {
      failure.addSuppressed(also);
    }
  }

  /** {@return the check of range for a call, or for all the calls of a stream} */
  public RangeCheck rangeCheck(SampleType signal, int channels) {
    int rows = bank.rowsPerChannel();
    return new RangeCheck(
        bank.operation(signal).precision(),
        rows,
        row -> "filter " + bank.filterOf(row) + (channels == 1 ? "" : " in channel " + row / rows));
  }

  /** {@return the jobs that compute a request: one for each group of filters that has output} */
  public List<Job> plan(Request request, Sink sink, RangeCheck range) {
    Signal signal = input(request.signal(), range);
    long length = signal.length();
    if (length == 0 || request.from() >= Math.min(request.to(), bank.longestOutput(length))) {
      return List.of();
    }
    boolean stream = request.block() > 0;
    Plans.Shape shape =
        new Plans.Shape(
            operation(signal, sink),
            signal.channels(),
            stream
                ? Plan.ceilDiv(request.block(), bank.options().decimation())
                : bank.longestOutput(length),
            signal instanceof Signal.Host,
            stream);
    List<Plans.Planned> planned =
        bank.aligns(length) ? plans.choose(shape) : plans.chooseByLength(shape);
    last = planned.get(0).plan();
    screening.startCall();
    List<Job> jobs = new ArrayList<>();
    work = 0;
    workDone = 0;
    for (Plans.Planned each : planned) {
      Tile tile =
          each.group().output(signal.channels(), length).between(request.from(), request.to());
      jobs.add(new Job(signal, each.group(), each.plan(), tile, sink));
      work += tile.volume();
    }
    return jobs;
  }

  private Signal input(Signal signal, RangeCheck range) {
    bank.rows(signal.channels());
    SampleType type = bank.operation(signal.type()).signal();
    if (type == signal.type()) {
      return signal;
    }
    if (signal instanceof Signal.Host host) {
      return host.narrowed(type, range);
    }
    throw new InputException(
        "this bank needs a signal on the device to be %s, not %s",
        type.label(), signal.type().label());
  }

  private Operation operation(Signal signal, Sink sink) {
    Operation operation = bank.operation(signal.type());
    for (Feature feature : sink.features()) {
      operation = operation.with(feature);
    }
    boolean phase = operation.has(Feature.WITH_VALUE) || !operation.step().ignoresPhase();
    if (phase && !bank.options().shifts().isEmpty()) {
      operation = operation.with(Feature.SHIFTED);
    }
    return signal.channels() > 1 ? operation.with(Feature.CHANNELS) : operation;
  }

  /** {@return the job in double precision, if it is not and the device can do that} */
  public Optional<Job> inDouble(Job job) {
    Operation wide = job.operation().withPrecision(Precision.DOUBLE);
    if (wide.equals(job.operation())) {
      return Optional.empty();
    }
    try {
      // One plan serves all parts of a job, whatever their size, since each is a kernel build.
      Plan plan = plans.any(wide, job.group().output(1, TYPICAL_PART));
      return Optional.of(new Job(job.signal(), job.group(), plan, job.tile(), job.sink()));
    } catch (InputException impossible) {
      return Optional.empty();
    }
  }

  public void run(Job job) {
    scheduler.run(job, this::advance);
  }

  /** Runs a job that is only a step towards the call's output; {@code done} hears of its tiles. */
  public void run(Job job, Consumer<Tile> done) {
    scheduler.run(job, done);
  }

  /** Says how many output samples the call has, if it is not all that was planned. */
  public void expect(double samples) {
    work = samples;
  }

  /** Counts a tile of output towards the call's progress. */
  public void advance(Tile tile) {
    DoubleConsumer heard = listener;
    workDone += tile.volume();
    if (heard != null) {
      lock.callbacks().execute(() -> heard.accept(Math.min(1, workDone / work)));
    }
  }

  /** Stores the output of a request, whose first sample goes to the target's first. */
  public void store(Request request, Target target, RangeCheck range) {
    plan(request, new Storage(target.on(budget.device()), request.from(), range), range)
        .forEach(this::run);
  }

  /** {@return the most bytes that {@link #workspace} can give while some jobs run} */
  public long workspaceRoom(List<Job> jobs) {
    long room = cache.room(jobs);
    return room > budget.buffer() ? room + idleBuffers(jobs) : budget.buffer();
  }

  /**
   * Results that stay on the device need no slot's output and no screen, nor a signal that is there
   * its input.
   */
  private long idleBuffers(List<Job> jobs) {
    int unused =
        1 + (budget.screens() ? 1 : 0) + (jobs.get(0).signal() instanceof Signal.Resident ? 1 : 0);
    long idle = (long) unused * budget.slots() * budget.buffer();
    return Math.min(idle, device.info().largestBufferBytes() - budget.spectra());
  }

  /** {@return device memory for the results of some jobs, until the next such call} */
  public Memory workspace(List<Job> jobs, long bytes) {
    if (cache.room(jobs) <= budget.buffer()) {
      return scheduler.slot(0).output(bytes);
    }
    long borrowed = bytes > cache.room(jobs) ? idleBuffers(jobs) : 0;
    return cache.workspace(device, bytes, cache.room(jobs), borrowed, scheduler::close);
  }

  /** {@return whether {@link #sum} goes through this slot's queue, and so follows its work} */
  public boolean sumsOn(Slot slot) {
    return scheduler.slot(0).equals(slot);
  }

  /** As {@link Queue#sum}, and waits for what it finds. */
  public Found sum(Sums sums, double[] thresholds, int capacity) {
    scheduler.slot(0).sum(sums, thresholds, capacity);
    return scheduler.slot(0).queue().found();
  }

  /** Copies a signal of one channel and of the plane's type to the plane's corner. */
  public void write(Signal.Host from, Plane to) {
    scheduler.slot(0).uploads().write(from, to);
  }

  /** Fills samples from the plane's corner on. */
  public void read(Plane from, Samples into) {
    scheduler.slot(0).read(from, into);
  }

  /** {@return the loudness of rows on the device} */
  public Loudness loudness(Plane plane, int rows, int length) {
    return scheduler.slot(0).uploads().loudness(plane, rows, length).get();
  }

  /** {@return the device's milliseconds for the kernels that the calls launch} */
  public double time(Runnable calls) {
    return scheduler.clock().time(calls);
  }

  @Override
  public void close() {
    lock.close(
        () -> {
          try (cache) {
            scheduler.close();
          }
        });
  }
}
