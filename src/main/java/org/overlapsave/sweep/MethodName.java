package org.overlapsave.sweep;

import java.util.List;
import org.overlapsave.model.Method;

/** The name of a method: one of ours, a user's kernel, or another program. */
public record MethodName(String label) implements Comparable<MethodName> {
  public static final MethodName SHARED = of(Method.SHARED);
  public static final MethodName FFT = of(Method.FFT);

  /** The original's programs, when their times stand beside a run's. */
  public static final MethodName ORIGINAL_SHARED = new MethodName("original-shared");

  public static final MethodName ORIGINAL_CUFFT = new MethodName("original-cufft");

  private static final List<MethodName> KNOWN =
      List.of(SHARED, FFT, ORIGINAL_SHARED, ORIGINAL_CUFFT);

  public static MethodName of(Method method) {
    return new MethodName(method.label());
  }

  /** Reads a name. Those that the project gives may be in any letter case. */
  public static MethodName parse(String text) {
    return KNOWN.stream()
        .filter(known -> known.label.equalsIgnoreCase(text))
        .findFirst()
        .orElseGet(() -> new MethodName(text));
  }

  /** {@return whether the project gives this name, so that a user's kernel cannot have it} */
  public boolean reserved() {
    return KNOWN.contains(this);
  }

  /** Our methods come first, then the original's, then the others by name. */
  @Override
  public int compareTo(MethodName other) {
    int byRank = Integer.compareUnsigned(KNOWN.indexOf(this), KNOWN.indexOf(other));
    return byRank != 0 ? byRank : label.compareTo(other.label);
  }

  @Override
  public String toString() {
    return label;
  }
}
