package org.overlapsave.bench;

import org.overlapsave.internal.plan.Operation;
import org.overlapsave.sweep.Case;

/** Knows what the names in a sweep's points stand for. */
public record Catalog() {
  /** {@return the bytes that any method must move: the signal once and each output once} */
  double leastBytes(Case of) {
    Operation operation = of.operation();
    return (double) of.signalLength() * of.channelCount() * operation.signal().bytes()
        + of.outputs() * operation.output().bytes();
  }
}
