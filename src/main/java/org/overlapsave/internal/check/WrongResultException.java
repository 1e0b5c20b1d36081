package org.overlapsave.internal.check;

import org.overlapsave.model.DeviceException;

/** A device's output is not the convolution. */
public final class WrongResultException extends DeviceException {
  private static final long serialVersionUID = 1L;

  WrongResultException(String device, double error, double allowed) {
    super(
        "wrong result on %s: its distance from a direct convolution is %.3g, and %.3g is allowed",
        device, error, allowed);
  }

  WrongResultException(String device, String what) {
    super("wrong result on %s: %s", device, what);
  }
}
