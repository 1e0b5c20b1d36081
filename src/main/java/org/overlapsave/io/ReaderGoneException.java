package org.overlapsave.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The program at the other end of an output has closed it, as {@code head} does. It is no fault.
 */
public final class ReaderGoneException extends IOException {
  private static final long serialVersionUID = 1L;

  public ReaderGoneException(@Nullable Throwable cause) {
    super("the reader has gone", cause);
  }
}
