package org.overlapsave.cli;

import java.util.List;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;

/** The numbers on one of the original's command lines. How many there are picks the method. */
final class OriginalArguments {
  private static final String PAST = "PAST";

  private final List<Integer> numbers;
  private final Method method;
  private final List<String> names;

  /** {@code shared} and {@code fft} name the numbers of each method, with blanks between. */
  OriginalArguments(List<Integer> numbers, String shared, String fft) {
    this.numbers = numbers;
    method = numbers.size() == List.of(fft.split(" ")).size() ? Method.FFT : Method.SHARED;
    names = List.of((method == Method.FFT ? fft : shared).split(" "));
    if (numbers.size() != names.size()) {
      throw new InputException(
          "give %s for the method shared, or %s for fft, not %d numbers",
          shared, fft, numbers.size());
    }
    for (String name : names) {
      int least = name.equals(PAST) ? 0 : 1;
      if (get(name) < least) {
        throw new InputException("%s must be at least %d, not %d", name, least, get(name));
      }
    }
  }

  Method method() {
    return method;
  }

  int get(String name) {
    return numbers.get(names.indexOf(name));
  }

  int past(int taps) {
    return method == Method.SHARED ? get(PAST) : taps / 2;
  }

  /** {@return the convolution length, or 0 for the fastest} */
  int convLength() {
    return method == Method.SHARED ? get("CONV_LENGTH") : 0;
  }
}
