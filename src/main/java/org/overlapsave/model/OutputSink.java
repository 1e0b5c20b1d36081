package org.overlapsave.model;

/** Takes a filter bank's output piece by piece. */
@FunctionalInterface
public interface OutputSink {
  /**
   * Takes the output of one row from {@code position} on. Each sample comes once, in no fixed
   * order, and several threads may call at once. {@code samples} is valid only during the call.
   */
  void write(int row, long position, Samples samples);
}
