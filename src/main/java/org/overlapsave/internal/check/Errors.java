package org.overlapsave.internal.check;

import org.overlapsave.internal.plan.Operation;

/** Adds up how far a device's results are from the expected ones, and holds them to the bound. */
final class Errors {
  private final String deviceName;
  private final Operation operation;
  private double error;
  private double size;
  private double typical;

  Errors(String deviceName, Operation operation) {
    this.deviceName = deviceName;
    this.operation = operation;
  }

  /** Takes the device's number for result n. */
  void add(Expected expected, int n, double re, double im) {
    double distance = expected.distance(n, re, im);
    if (operation.step().user() != null && !expected.allows(n, re, im)) {
      throw new WrongResultException(deviceName, distance, expected.slack()[n]);
    }
    if (Double.isFinite(expected.slack()[n])) {
      error += distance * distance;
      size += Math.pow(expected.distance(n, 0, 0), 2);
      typical += expected.typicalSquare();
    }
  }

  /**
   * {@return the relative L2 error} The bound on it is for built-in steps. It is set by the typical
   * size of a result, so it still holds where a few samples cancel.
   */
  double relative() {
    double allowed = operation.precision().epsilon() * Math.sqrt(Math.max(size, typical));
    if (operation.step().user() == null && !(Math.sqrt(error) <= allowed)) {
      throw new WrongResultException(deviceName, Math.sqrt(error), allowed);
    }
    return error == 0 ? 0 : Math.sqrt(error / (size > 0 ? size : typical));
  }
}
