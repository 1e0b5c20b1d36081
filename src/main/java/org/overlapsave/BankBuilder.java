package org.overlapsave;

import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.run.Pipeline;
import org.overlapsave.internal.run.Settings;
import org.overlapsave.internal.run.Taps;
import org.overlapsave.internal.run.Window;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.Samples;

/** The options of a {@link FilterBank}. None is needed, and each method returns this builder. */
public final class BankBuilder {
  private final List<Samples> filters;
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

  BankBuilder(List<Samples> filters) {
    this.filters = List.copyOf(filters);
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
   * {@return a bank with its own copy of the filters}
   *
   * @throws InputException if the filters are empty, ragged or not finite, or if the options
   *     contradict each other or the device
   */
  public FilterBank open() {
    Taps taps = new Taps(filters, correlate);
    LongFunction<Window> windows = windows(taps.length());
    Settings settings = new Settings(post, step, precision, method, convLength, memoryLimit);
    return new FilterBank(new Pipeline(Devices.select(device), taps, settings), windows);
  }

  /** Every mode is a window on the full convolution, which depends on the signal's length. */
  private LongFunction<Window> windows(int taps) {
    if (past != null && mode != Mode.SAME) {
      throw new InputException("past goes with mode same, not %s", mode.label());
    }
    int behind = past == null ? taps / 2 : past;
    if (behind < 0 || behind >= taps) {
      throw new InputException("past is 0 to %d for %d taps, not %d", taps - 1, taps, behind);
    }
    return switch (mode) {
      case SAME -> length -> new Window(taps - 1 - behind, length, 0);
      case FULL -> length -> new Window(0, length + taps - 1, 0);
      case VALID ->
          length -> new Window(Math.min(length, taps) - 1, Math.abs(length - taps) + 1, 0);
    };
  }
}
