package org.overlapsave.sweep;

import java.util.Comparator;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Named;
import org.overlapsave.model.Precision;

/** A job of a sweep, whichever way it is computed. Every channel goes through every filter. */
public record Case(
    VariantName variant,
    Precision precision,
    int signalLength,
    int filterLength,
    int filterCount,
    int channelCount)
    implements Comparable<Case> {

  private static final Comparator<Case> ORDER =
      Comparator.comparing(Case::variant)
          .thenComparing(Case::precision)
          .thenComparingInt(Case::channelCount)
          .thenComparingInt(Case::signalLength)
          .thenComparingInt(Case::filterLength)
          .thenComparingInt(Case::filterCount);

  /** A case of one of our variants, with one channel. */
  public Case(
      Variant variant, Precision precision, int signalLength, int filterLength, int filterCount) {
    this(VariantName.of(variant), precision, signalLength, filterLength, filterCount, 1);
  }

  /** {@return the number of output samples} */
  public double outputs() {
    return (double) signalLength * filterCount * channelCount;
  }

  public Tile size() {
    return Tile.of(channelCount, filterCount, signalLength);
  }

  /** {@return the arithmetic that a device does for this case, which has one of our variants} */
  public Operation operation() {
    return Named.parse(Variant.class, variant.label()).operation(precision, filterLength);
  }

  @Override
  public int compareTo(Case other) {
    return ORDER.compare(this, other);
  }
}
