package org.overlapsave.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an argument that counts something of which there is at least one. */
final class Count implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    long count = text.matches("\\d{1,10}") ? Long.parseLong(text) : 0;
    if (count < 1 || count > Integer.MAX_VALUE) {
      throw new TypeConversionException(
          "'" + text + "' is not a whole number from 1 to " + Integer.MAX_VALUE);
    }
    return (int) count;
  }
}
