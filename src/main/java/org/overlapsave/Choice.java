package org.overlapsave;

import org.overlapsave.model.Method;

/**
 * How a bank computed a call.
 *
 * @param method the method
 * @param convLength the FFT size of a segment
 * @param screened whether a search went through the {@linkplain BankBuilder#screen screen}, and
 *     gained by it
 */
public record Choice(Method method, int convLength, boolean screened) {
  /** A choice without the screen. */
  public Choice(Method method, int convLength) {
    this(method, convLength, false);
  }
}
