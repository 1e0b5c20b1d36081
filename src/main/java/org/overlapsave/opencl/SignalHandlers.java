package org.overlapsave.opencl;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.function.Supplier;

/**
 * Keeps the JVM's signal handlers in place.
 *
 * <p>A driver that holds LLVM, as PoCL does, installs its own when it starts, even if another
 * device is used. The JVM raises SIGSEGV and SIGFPE in normal work, so it would later die without a
 * word, or skip a division by zero. LLVM installs its handlers once, so putting the JVM's back is
 * enough.
 */
final class SignalHandlers {
  private static final int SIGNALS = 32;

  /** More than {@code struct sigaction} takes on any system. */
  private static final int ACTION_BYTES = 256;

  private SignalHandlers() {}

  static synchronized <T> T keptDuring(Supplier<T> driverCall) {
    if (Platform.isWindows()) {
      return driverCall.get();
    }
    Function sigaction = NativeLibrary.getProcess().getFunction("sigaction");
    byte[][] actions = new byte[SIGNALS][ACTION_BYTES];
    for (int signal = 1; signal < SIGNALS; signal++) {
      sigaction.invokeInt(new Object[] {signal, null, actions[signal]});
    }
    try {
      return driverCall.get();
    } finally {
      // SIGKILL and SIGSTOP refuse, and no driver can have changed them either.
      for (int signal = 1; signal < SIGNALS; signal++) {
        sigaction.invokeInt(new Object[] {signal, actions[signal], null});
      }
    }
  }
}
