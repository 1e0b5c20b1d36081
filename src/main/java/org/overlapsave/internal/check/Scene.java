package org.overlapsave.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * A signal that is hard for the screen: an event that comes again and again, on a background. Its
 * amplitude varies by far less than half precision resolves.
 */
public enum Scene {
  NOISE(Event.NONE, 1, 0, 1),
  SPIKES_IN_SILENCE(Event.SPIKE, 0, 0, 1),
  TONES(Event.TONE, 1e-4, 0, 1),
  CHIRPS(Event.CHIRP, 1e-4, 0, 1),
  CHIRPS_IN_NOISE(Event.CHIRP, 0.1, 0, 1),
  NEAR_1E_21(Event.CHIRP, 1e-4, 0, 1e-21),
  UNDER_A_TONE_20_DB(Event.CHIRP, 1e-4, 10, 1),
  UNDER_A_TONE_80_DB(Event.CHIRP, 1e-4, 1e4, 1);

  /** The events' amplitudes differ by up to this share. */
  static final double JITTER = 1e-3;

  /**
   * The steady tone goes round so many times in so many samples, which no segment is a multiple of.
   */
  private static final int CYCLES = 123;

  private static final int CYCLE_SAMPLES = 1009;
  private static final double TONE = 2 * Math.PI * CYCLES / CYCLE_SAMPLES;

  /** The shapes of events, and of filters. */
  private enum Event {
    NONE,
    SPIKE,
    TONE,
    CHIRP;

    Samples shape(SampleType type, int length) {
      Samples samples = Samples.allocate(type, length);
      for (int n = 0; n < length; n++) {
        double arch = Math.sin(Math.PI * (n + 0.5) / length);
        double size =
            switch (this) {
              case NONE -> 0;
              case SPIKE -> n == length / 2 ? 1 : 0;
              case TONE -> arch * arch;
              case CHIRP -> 1;
            };
        double phase = this == CHIRP ? Math.PI / 2 * n * n / length : 2.0 * (n - length / 2);
        samples.set(n, size * Math.cos(phase), size * Math.sin(phase));
      }
      return samples;
    }
  }

  private final Event event;
  private final double noise;
  private final double tone;
  private final double scale;

  Scene(Event event, double noise, double tone, double scale) {
    this.event = event;
    this.noise = noise;
    this.tone = tone;
    this.scale = scale;
  }

  public String label() {
    return name()
        .toLowerCase(Locale.ROOT)
        .replace("1e_", "1e-")
        .replace("_db", " dB")
        .replace('_', ' ');
  }

  /** {@return whether it needs the kernels for tiny and huge data} */
  boolean scaled() {
    return scale != 1;
  }

  /** {@return a signal with an event of {@code taps} samples in the middle of each period} */
  Samples signal(SampleType type, int taps, int period, int periods) {
    Samples shape = event.shape(SampleType.CF64, taps);
    double[] cos =
        IntStream.range(0, CYCLE_SAMPLES).mapToDouble(n -> tone * Math.cos(TONE * n)).toArray();
    double[] sin =
        IntStream.range(0, CYCLE_SAMPLES).mapToDouble(n -> tone * Math.sin(TONE * n)).toArray();
    Samples signal = Samples.allocate(type, period * periods);
    Parallel.forEach(
        periods,
        Parallel.CORES,
        p -> {
          SplittableRandom random = new SplittableRandom(p);
          double size = (p % 2 == 0 ? 1 : -1) * (1 + JITTER * random.nextDouble(-0.5, 0.5));
          for (int n = p * period; n < (p + 1) * period; n++) {
            int k = n - p * period - period / 2;
            boolean within = k >= 0 && k < taps;
            double re =
                cos[n % CYCLE_SAMPLES]
                    + noise * random.nextGaussian()
                    + (within ? size * shape.re(k) : 0);
            double im =
                sin[n % CYCLE_SAMPLES]
                    + noise * random.nextGaussian()
                    + (within ? size * shape.im(k) : 0);
            signal.set(n, scale * re, scale * im);
          }
        });
    return signal;
  }

  /** {@return filters that match each kind of event, then noise; all reject a steady tone} */
  List<Samples> filters(SampleType type, int taps, int count) {
    List<Samples> filters = new ArrayList<>(Noise.filters(type, taps, count, 1));
    List<Event> matched = List.of(Event.CHIRP, Event.TONE, Event.SPIKE);
    for (int f = 0; f < Math.min(count - 1, matched.size()); f++) {
      Samples shape = matched.get(f).shape(type, taps);
      Samples reversed = Samples.allocate(type, taps);
      IntStream.range(0, taps)
          .forEach(k -> reversed.set(k, shape.re(taps - 1 - k), -shape.im(taps - 1 - k)));
      filters.set(f, reversed);
    }
    return tone == 0 ? filters : filters.stream().map(Scene::notched).toList();
  }

  /** Convolves all but the last two taps with three that cancel the tone. */
  private static Samples notched(Samples taps) {
    double[] notch = {1, -2 * Math.cos(TONE), 1};
    Samples result = Samples.allocate(taps.type(), taps.length());
    for (int k = 0; k < taps.length(); k++) {
      double re = 0;
      double im = 0;
      for (int j = Math.max(0, k - taps.length() + notch.length);
          j < Math.min(notch.length, k + 1);
          j++) {
        re += notch[j] * taps.re(k - j);
        im += notch[j] * taps.im(k - j);
      }
      result.set(k, re, im);
    }
    return result;
  }
}
