package org.overlapsave.bench;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** What was measured for a point whose result is right. Times are in milliseconds. */
record Timing(double deviceMs, double deviceMsError, double hostMs, int runs, double relError) {

  /** {@return whether the error met its target before the time budget was spent} */
  boolean converged() {
    return deviceMsError < Sampling.TARGET_ERROR * deviceMs;
  }

  String toLine() {
    return DoubleStream.of(deviceMs, deviceMsError, hostMs, runs, relError)
        .mapToObj(Double::toString)
        .collect(Collectors.joining(" "));
  }

  static Timing fromLine(String line) {
    double[] values = Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
    return new Timing(values[0], values[1], values[2], (int) values[3], values[4]);
  }
}
