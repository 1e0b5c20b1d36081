package org.overlapsave.internal.opencl.runtime;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the JVM's signal handlers in place.
 *
 * <p>A driver that holds LLVM, as PoCL does, installs its own when it starts, even if another
 * device is used. The JVM raises SIGSEGV and SIGFPE in normal work, so it would later die without a
 * word, or skip a division by zero. LLVM installs its handlers once, so putting the JVM's back is
 * enough.
 */
public final class SignalHandlers {
  private static final int SIGNALS = 32;
  private static final int SIGSEGV = 11;
  private static final long WATCH_NANOS = 20_000;

  /** More than {@code struct sigaction} takes on any system. */
  private static final int ACTION_BYTES = 256;

  private SignalHandlers() {}

  /** Puts the handlers back after a call. */
  public static synchronized <T> T keptAround(Supplier<T> driverCall) {
    if (Platform.isWindows()) {
      return driverCall.get();
    }
    byte[][] actions = new byte[SIGNALS][ACTION_BYTES];
    for (int signal = 1; signal < SIGNALS; signal++) {
      sigaction(signal, null, actions[signal]);
    }
    try {
      return driverCall.get();
    } finally {
      // SIGKILL and SIGSTOP refuse, and no driver can have changed them either.
      for (int signal = 1; signal < SIGNALS; signal++) {
        sigaction(signal, actions[signal], null);
      }
    }
  }

  /** Also keeps putting SIGSEGV's back during the call, since other threads go on meanwhile. */
  public static <T> T keptThroughout(Supplier<T> driverCall) {
    if (Platform.isWindows()) {
      return driverCall.get();
    }
    byte[] action = new byte[ACTION_BYTES];
    sigaction(SIGSEGV, null, action);
    AtomicBoolean busy = new AtomicBoolean(true);
    new Thread(
            () -> {
              for (; busy.get(); LockSupport.parkNanos(WATCH_NANOS)) {
                sigaction(SIGSEGV, action, null);
              }
            })
        .start();
    try {
      return keptAround(driverCall);
    } finally {
      busy.set(false);
    }
  }

  private static void sigaction(int signal, byte @Nullable [] wanted, byte @Nullable [] old) {
    NativeLibrary.getProcess()
        .getFunction("sigaction")
        .invokeInt(new Object[] {signal, wanted, old});
  }
}
