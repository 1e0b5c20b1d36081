package org.overlapsave.model;

import java.util.Locale;

/** A device or its driver failed. The message names the device and what was asked of it. */
public class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Formats the message in the root locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  public DeviceException(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments));
  }
}
