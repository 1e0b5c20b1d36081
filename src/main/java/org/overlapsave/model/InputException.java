package org.overlapsave.model;

import java.util.Locale;

/** The data or an option cannot be used. The message names the cause. */
public class InputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Formats the message in the root locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  public InputException(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments));
  }
}
