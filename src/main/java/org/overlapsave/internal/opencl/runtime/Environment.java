package org.overlapsave.internal.opencl.runtime;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;

/** The environment that drivers and child processes see. Java's own copy of it never changes. */
public final class Environment {
  private Environment() {}

  public static void set(String name, String value) {
    if (!Platform.isWindows()) {
      NativeLibrary.getProcess().getFunction("setenv").invokeInt(new Object[] {name, value, 1});
    }
  }
}
