package org.overlapsave.internal.device;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The sums of harmonics that a search takes. The sum of H harmonics has a term for each fraction k
 * / H of a sample's frequency and drift, and sums share the terms whose fractions are equal.
 *
 * @param counts each H, rising
 * @param fractions those of all sums, each once
 */
public record Harmonics(List<Integer> counts, List<Fraction> fractions) {
  public static final int MOST = 32;

  /** The sum that is each sample itself. */
  public static final Harmonics ONE = new Harmonics(List.of(1));

  public Harmonics(List<Integer> counts) {
    this(counts, distinctTerms(counts));
  }

  /** A fraction in its lowest terms. */
  public record Fraction(int numerator, int denominator) {
    /** {@return this fraction of a number, with halves rounded up} */
    public long of(long number) {
      return Math.floorDiv(2 * number * numerator + denominator, 2 * denominator);
    }

    /** {@return the filter, in a bank of this many, that has this fraction of a filter's drift} */
    public int filter(int filter, int filters) {
      int centre = (filters - 1) / 2;
      return centre + (int) of(filter - centre);
    }
  }

  /** {@return the fractions of one sum, from the lowest harmonic to the highest} */
  public static List<Fraction> terms(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(
            k -> {
              int common = BigInteger.valueOf(k).gcd(BigInteger.valueOf(count)).intValue();
              return new Fraction(k / common, count / common);
            })
        .toList();
  }

  private static List<Fraction> distinctTerms(List<Integer> counts) {
    return counts.stream().flatMap(count -> terms(count).stream()).distinct().toList();
  }

  /** {@return for each sum, the places of its terms among {@link #fractions}} */
  public int[][] places() {
    return counts.stream()
        .map(count -> terms(count).stream().mapToInt(fractions::indexOf).toArray())
        .toArray(int[][]::new);
  }
}
