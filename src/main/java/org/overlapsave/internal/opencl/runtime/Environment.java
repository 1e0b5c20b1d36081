package org.overlapsave.internal.opencl.runtime;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import org.jspecify.annotations.Nullable;

/** The environment that drivers and child processes see. Java's own copy of it never changes. */
public final class Environment {
  private Environment() {}

  /** {@return the present value, which a host such as Python may have set since Java started} */
  public static @Nullable String get(String name) {
    return Platform.isWindows()
        ? System.getenv(name)
        : NativeLibrary.getProcess().getFunction("getenv").invokeString(new Object[] {name}, false);
  }

  /** Sets a variable, or removes it if the value is null. */
  public static void set(String name, @Nullable String value) {
    if (Platform.isWindows()) {
      return;
    }
    if (value == null) {
      NativeLibrary.getProcess().getFunction("unsetenv").invokeInt(new Object[] {name});
    } else {
      NativeLibrary.getProcess().getFunction("setenv").invokeInt(new Object[] {name, value, 1});
    }
  }
}
