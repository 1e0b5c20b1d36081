package org.overlapsave;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Filters;
import org.overlapsave.internal.plan.Frequency;
import org.overlapsave.internal.plan.Options;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.internal.plan.UserStep;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;

/** The options of a {@link FilterBank}. None is needed, and each method returns this builder. */
public final class BankBuilder {
  private static final int MOST_DECIMATION = 1 << 29;

  /** Makes the filters, for correlation or not. */
  private final Function<Boolean, Filters> filters;

  private Mode mode = Mode.SAME;
  private @Nullable Integer past;
  private boolean correlate;
  private Post post = Post.VALUE;
  private double step = 1;
  private @Nullable Precision precision;
  private @Nullable String device;
  private @Nullable Method method;
  private int convLength;
  private long memoryLimit;
  private boolean screen = true;
  private boolean paired;
  private int decimation = 1;
  private double[] shifts = {};
  private double rate = 1;
  private @Nullable UserStep userStep;
  private @Nullable DoubleConsumer progress;

  BankBuilder(Function<Boolean, Filters> filters) {
    this.filters = filters;
  }

  /** Sets the part of the convolution to compute. The default is {@link Mode#SAME}. */
  public BankBuilder mode(Mode mode) {
    this.mode = mode;
    return this;
  }

  /**
   * Sets how many of the M taps meet samples before the current one, in mode {@link Mode#SAME}: M -
   * 1 is causal, and 0 looks only ahead. The default, M / 2 rounded down, is SciPy's {@code same}.
   */
  public BankBuilder past(int past) {
    this.past = past;
    return this;
  }

  /** Correlates instead, as SciPy does: the taps are reversed and conjugated. */
  public BankBuilder correlate(boolean correlate) {
    this.correlate = correlate;
    return this;
  }

  /** Takes channel i through filter i alone. By default each channel goes through every filter. */
  public BankBuilder paired(boolean paired) {
    this.paired = paired;
    return this;
  }

  /**
   * Shifts the signal by each of these frequencies before the filters: sample n is multiplied by
   * exp(-2πi · f · n / rate). With S shifts, filter f at shift s is row f · S + s of its channel.
   */
  public BankBuilder shift(double... frequencies) {
    if (!Arrays.stream(frequencies).allMatch(Double::isFinite)) {
      throw new InputException("a shift must be a finite number");
    }
    this.shifts = frequencies.clone();
    return this;
  }

  /** Sets the sample rate, in the units of {@link #shift}. The default is 1. */
  public BankBuilder rate(double rate) {
    if (!(rate > 0) || Double.isInfinite(rate)) {
      throw new InputException("the rate must be a finite number above 0, not %s", rate);
    }
    this.rate = rate;
    return this;
  }

  /** Keeps output samples 0, D, 2D and so on, before the post-processing. The default is 1. */
  public BankBuilder decimate(int decimation) {
    if (decimation < 1 || decimation > MOST_DECIMATION) {
      throw new InputException("the decimation is 1 to %d, not %d", MOST_DECIMATION, decimation);
    }
    this.decimation = decimation;
    return this;
  }

  /**
   * Reads a step of your own, in OpenCL C, to run in place of {@link #post}. The manual gives its
   * form. It needs an OpenCL device.
   */
  public BankBuilder postFile(@Nullable Path file) {
    this.userStep = file == null ? null : UserStep.read(file);
    return this;
  }

  /**
   * Reports each call's progress, from 0 to 1, on the calling thread. The listener must not call
   * the bank, and what it throws ends the call.
   */
  public BankBuilder progress(@Nullable DoubleConsumer listener) {
    this.progress = listener;
    return this;
  }

  /** Sets the step after the convolution, which is also the statistic that a search compares. */
  public BankBuilder post(Post post) {
    this.post = post;
    return this;
  }

  /** Sets the distance between samples for {@link Post#DERIVATIVE}. The default is 1. */
  public BankBuilder step(double step) {
    if (step == 0 || !Double.isFinite(step)) {
      throw new InputException("the step must be a finite number other than 0, not %s", step);
    }
    this.step = step;
    return this;
  }

  /**
   * Sets the precision of the arithmetic and the output. The default, null, is double if the signal
   * or the filters are, and otherwise single.
   */
  public BankBuilder precision(@Nullable Precision precision) {
    this.precision = precision;
    return this;
  }

  /**
   * Picks the device by its index in {@link FilterBank#devices}, part of its name, {@code gpu},
   * {@code cpu} or {@code jvm}. The default, null, is a GPU if there is one.
   */
  public BankBuilder device(@Nullable String selector) {
    this.device = selector;
    return this;
  }

  /** Fixes the method. The default, null, takes the faster for each call. */
  public BankBuilder method(@Nullable Method method) {
    this.method = method;
    return this;
  }

  /** Fixes the FFT size, a power of two. The default, 0, takes the fastest for each call. */
  public BankBuilder convLength(int convLength) {
    this.convLength = convLength;
    return this;
  }

  /**
   * Whether a search may be screened; by default it may. On a GPU with tensor cores, the screen
   * finds in half precision where hits may be, and only those parts are computed exactly. The hits
   * are the same either way. The bank uses the screen where it is faster, and its spectra then take
   * more memory.
   */
  public BankBuilder screen(boolean screen) {
    this.screen = screen;
    return this;
  }

  /**
   * Limits the device memory that the bank takes, apart from the buffers that you ask it for.
   * Larger work is done in pieces. The default is half of the device's memory.
   */
  public BankBuilder memoryLimit(long bytes) {
    if (bytes <= 0) {
      throw new InputException("the memory limit must be positive, not %d", bytes);
    }
    this.memoryLimit = bytes;
    return this;
  }

  /**
   * {@return the bank} It has its own copy of the filters, unless they come from a source.
   *
   * @throws InputException if the filters are empty or not finite, or if the options contradict
   *     each other or the device
   */
  public FilterBank open() {
    return open(() -> Devices.select(device));
  }

  FilterBank open(Supplier<Device> chosen) {
    if (past != null && mode != Mode.SAME) {
      throw new InputException("past goes with mode same, not %s", mode.label());
    }
    if (userStep != null && post != Post.VALUE) {
      throw new InputException(
          "post (%s) and post-file are both the step after the convolution; give one", post);
    }
    Options options =
        new Options(
            new ModeFraming(mode, past),
            paired,
            Arrays.stream(shifts).mapToObj(frequency -> Frequency.of(frequency, rate)).toList(),
            decimation,
            userStep == null ? Step.of(post) : Step.of(userStep),
            step,
            precision,
            method,
            convLength,
            memoryLimit,
            screen);
    Bank bank = new Bank(filters.apply(correlate), options);
    return new FilterBank(
        new Engine(chosen.get(), bank, progress), shifts.length == 0 ? new double[1] : shifts);
  }
}
