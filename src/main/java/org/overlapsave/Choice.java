package org.overlapsave;

import org.overlapsave.model.Method;

/**
 * How a bank computed a call.
 *
 * @param method the method
 * @param convLength the FFT size of a segment
 */
public record Choice(Method method, int convLength) {}
