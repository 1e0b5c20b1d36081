package org.overlapsave.model;

/** What becomes of a convolved sample y[n] before it is stored or compared with a threshold. */
public enum Post implements Named {
  /** y[n] as it is. */
  VALUE,
  /** (y[n + 1] - y[n - 1]) / (2 · step), with the true neighbours at both ends. */
  DERIVATIVE,
  /** |y[n]|². */
  POWER,
  /** |y[n]|. */
  MAGNITUDE;

  /** {@return the type of the result, for convolved samples of the given type} */
  public SampleType resultOf(SampleType convolved) {
    boolean real = this == POWER || this == MAGNITUDE;
    return real ? SampleType.of(convolved.precision(), false) : convolved;
  }

  /** {@return the neighbours that the step needs on each side of a sample} */
  public int reach() {
    return this == DERIVATIVE ? 1 : 0;
  }

  /** {@return d, where scaling y by a positive c scales the result by c to the power d} */
  public int degree() {
    return this == POWER ? 2 : 1;
  }

  /** {@return what the result is divided by, for samples that are {@code spacing} apart} */
  public double divisor(double spacing) {
    return this == DERIVATIVE ? 2 * spacing : 1;
  }

  /**
   * Applies the step in place, without its divisor. Sample i becomes the result for sample i +
   * {@link #reach}, and a real result of a complex sample goes to its first part.
   *
   * @param start where the samples begin in {@code numbers}
   * @param count the results to compute
   * @param parts the numbers in a sample: 1 or 2
   */
  public void apply(double[] numbers, int start, int count, int parts) {
    int end = start + count * parts;
    switch (this) {
      case VALUE -> {}
      case DERIVATIVE -> {
        for (int i = start; i < end; i++) {
          numbers[i] = numbers[i + 2 * parts] - numbers[i];
        }
      }
      case POWER -> {
        for (int i = start; i < end; i += parts) {
          numbers[i] = numbers[i] * numbers[i] + (parts == 1 ? 0 : numbers[i + 1] * numbers[i + 1]);
        }
      }
      case MAGNITUDE -> {
        for (int i = start; i < end; i += parts) {
          numbers[i] = parts == 1 ? Math.abs(numbers[i]) : magnitude(numbers[i], numbers[i + 1]);
        }
      }
    }
  }

  private static double magnitude(double re, double im) {
    double power = re * re + im * im;
    return power >= Double.MIN_NORMAL && power <= Double.MAX_VALUE
        ? Math.sqrt(power)
        : Math.hypot(re, im);
  }

  @Override
  public String toString() {
    return label();
  }
}
