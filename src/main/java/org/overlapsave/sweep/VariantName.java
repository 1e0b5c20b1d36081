package org.overlapsave.sweep;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The name of a variant: one of ours, one with a user's step, or any from another program. */
public record VariantName(String label) implements Comparable<VariantName> {
  private static final List<String> KNOWN =
      Stream.of(Variant.values()).map(Variant::label).toList();

  public static VariantName of(Variant variant) {
    return new VariantName(variant.label());
  }

  /** {@return the name of a variant that is followed by a user's step, such as c2c-decibels} */
  public static VariantName of(Variant variant, String step) {
    return new VariantName(variant.label() + "-" + step);
  }

  /** Reads a name. Ours may be in any letter case, and with an underscore for the hyphen. */
  public static VariantName parse(String text) {
    String plain = text.toLowerCase(Locale.ROOT).replace('_', '-');
    return new VariantName(KNOWN.contains(plain) ? plain : text);
  }

  /** {@return the variant of this name, if it is one of ours} */
  public Optional<Variant> builtIn() {
    return Stream.of(Variant.values()).filter(each -> each.label().equals(label)).findFirst();
  }

  /** Our variants come first, then the others by name. */
  @Override
  public int compareTo(VariantName other) {
    int byRank = Integer.compareUnsigned(KNOWN.indexOf(label), KNOWN.indexOf(other.label));
    return byRank != 0 ? byRank : label.compareTo(other.label);
  }

  @Override
  public String toString() {
    return label;
  }
}
