package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * A bank of filters on a device, with the lanes and spectra that it keeps between calls. When a
 * call returns or throws, the device has no work left.
 */
public final class Pipeline implements AutoCloseable {
  private static final int TRANSFER_BYTES = 16 << 20;

  private final Device device;
  private final Taps taps;
  private final Settings settings;
  private final Budget budget;
  private final Plans plans;
  private final Turns turns = new Turns();
  private final KernelClock clock = new KernelClock();
  private final Map<Precision, Range> ranges = new EnumMap<>(Precision.class);
  private final List<Lane> lanes = new ArrayList<>();
  private volatile @Nullable Plan last;

  public Pipeline(Device device, Taps taps, Settings settings) {
    this.device = device;
    this.taps = taps;
    this.settings = settings;
    this.budget = Budget.of(device.info(), settings.memoryLimit(), taps.length());
    this.plans = new Plans(device, settings, budget, taps.count());
    // Options that no signal could run with are refused now.
    plans.choose(job(SampleType.F32), new Window(0, 1, 0));
  }

  public Device device() {
    return device;
  }

  public Turns turns() {
    return turns;
  }

  public Taps taps() {
    return taps;
  }

  public Optional<Plan> lastPlan() {
    return Optional.ofNullable(last);
  }

  public Operation job(SampleType signal) {
    Precision precision = settings.precision();
    if (precision == null) {
      precision =
          signal.precision() == Precision.DOUBLE ? Precision.DOUBLE : taps.type().precision();
    }
    SampleType type = SampleType.of(precision, signal.complex());
    return new Operation(type, taps.type().complex(), taps.length(), settings.post());
  }

  /** {@return the record of sizes for a new job, which may take several runs} */
  public Extent extent(SampleType signal) {
    return new Extent(job(signal).precision(), taps.count());
  }

  public void store(Signal signal, Window window, Extent extent, Target target) {
    onLanes(() -> run(signal, window, extent, context -> new Storing(context, target)));
  }

  /** {@code origin} is the number that the window's first sample has in the output. */
  public void detect(
      Signal signal, Window window, Extent extent, Selection selection, long origin) {
    onLanes(
        () -> run(signal, window, extent, context -> new Detecting(context, selection, origin)));
  }

  private void run(Signal signal, Window window, Extent extent, Function<Context, Stage> stages) {

    Operation job = job(signal.type());
    if (signal instanceof Signal.Resident && signal.type() != job.signal()) {
      throw new InputException(
          "this bank needs a signal on the device to be %s, not %s",
          job.signal().label(), signal.type().label());
    }
    if (window.count() == 0) {
      return;
    }
    Plan plan = plans.choose(job, window);
    last = plan;
    Range range =
        ranges.computeIfAbsent(
            job.precision(), each -> new Range(taps, each, settings.post(), settings.step()));
    Context context = new Context(budget, range, extent, clock);
    Stage stage = stages.apply(context);
    for (int first = 0; first < taps.count(); first += plans.groupSize(plan)) {
      new Run(context, this::lane, signal, window, stage)
          .through(spectra(plan, first, range), first);
    }
  }

  private Spectra spectra(Plan plan, int first, Range range) {
    int count = Math.min(plans.groupSize(plan), taps.count() - first);
    return plans.spectra(
        plan,
        first,
        () -> lane(0).queue().prepare(plan, taps.shifted(first, count, range.filterShifts())));
  }

  /** Copies a signal of the plane's type to the plane's corner. */
  public void write(Signal.Host from, Plane to) {
    int size = to.type().bytes();
    inTransfers(
        from.length(),
        size,
        (at, count) -> {
          Stretch.send(lane(0), from, at, count, to.type(), to.memory(), (to.offset() + at) * size);
          lane(0).queue().finish();
        });
  }

  /** Fills samples from the plane's corner on. */
  public void read(Plane from, Samples into) {
    SampleType type = from.type();
    inTransfers(
        into.length(),
        type.bytes(),
        (at, count) -> {
          ByteBuffer bytes = lane(0).download(count * type.bytes());
          Samples arrived = Samples.of(type, bytes);
          lane(0).queue().read(from.from(0, at), 1, count, bytes, count);
          lane(0).queue().finish();
          arrived.copyTo(into.slice((int) at, count));
        });
  }

  @FunctionalInterface
  private interface Transfer {
    void move(long at, int count);
  }

  private void inTransfers(long length, int sampleBytes, Transfer transfer) {

    int most = TRANSFER_BYTES / sampleBytes;
    onLanes(
        () -> {
          for (long at = 0; at < length; at += most) {
            transfer.move(at, (int) Math.min(most, length - at));
          }
        });
  }

  /** {@return the largest absolute value of a part in the plane's first row} */
  public double peak(Plane plane, int count) {
    return turns.take(() -> lane(0).queue().rescale(plane, count, new int[1])[0]);
  }

  /** {@return the device's milliseconds for the kernels that the calls launch} */
  public double time(Runnable calls) {
    return turns.take(() -> clock.time(calls));
  }

  /** After a failure the lanes are closed, which waits for their work and forgets its results. */
  private void onLanes(Runnable work) {
    turns.take(
        () -> {
          try {
            work.run();
            return true;
          } catch (RuntimeException | Error e) {
            try {
              closeLanes();
            } catch (RuntimeException also) {
              e.addSuppressed(also);
            }
            throw e;
          }
        });
  }

  private Lane lane(int index) {
    if (index == lanes.size()) {
      lanes.add(new Lane(device, budget));
    }
    return lanes.get(index);
  }

  private void closeLanes() {
    if (!lanes.isEmpty()) {
      try {
        lanes.remove(lanes.size() - 1).close();
      } finally {
        closeLanes();
      }
    }
  }

  @Override
  public void close() {
    turns.close(
        () -> {
          try (plans) {
            closeLanes();
          }
        });
  }
}
