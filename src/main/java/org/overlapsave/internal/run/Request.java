package org.overlapsave.internal.run;

import org.overlapsave.model.InputException;

/**
 * What a call asks for: the output samples of a signal from {@code from} up to {@code to}, as far
 * as each row has them.
 *
 * @param block for a stream, the samples that came in; otherwise 0
 */
public record Request(Signal signal, long from, long to, int block) {
  /** {@return the request for all the output} */
  public static Request whole(Signal signal) {
    if (signal.length() <= 0) {
      throw new InputException("the signal is empty");
    }
    return new Request(signal, 0, Long.MAX_VALUE, 0);
  }
}
