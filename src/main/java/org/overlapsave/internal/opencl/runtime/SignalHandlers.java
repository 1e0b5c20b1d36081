package org.overlapsave.internal.opencl.runtime;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the process's signal handlers in place, whether they are the JVM's or those of a host such
 * as Python.
 *
 * <p>A driver that holds LLVM installs its own: PoCL when it starts, even if another device is
 * used, and Intel's CPU runtime with its first context. The JVM raises SIGSEGV and SIGFPE in normal
 * work, so it would later die without a word, or skip a division by zero. LLVM installs its
 * handlers once, so putting the earlier ones back is enough.
 */
public final class SignalHandlers {
  private static final int SIGNALS = 32;
  private static final int SIGFPE = 8;
  private static final int SIGSEGV = 11;
  private static final long WATCH_NANOS = 20_000;

  /** More than {@code struct sigaction} takes on any system. */
  private static final int ACTION_BYTES = 256;

  private final byte[][] actions = new byte[SIGNALS][ACTION_BYTES];

  private SignalHandlers() {
    for (int signal = 1; signal < SIGNALS; signal++) {
      sigaction(signal, null, actions[signal]);
    }
  }

  /**
   * Puts the handlers back after a long call, if the driver has taken SIGSEGV or SIGFPE. Any other
   * change is the work of the host's own threads, and stays.
   */
  public static synchronized <T> T keptAround(Supplier<T> driverCall) {
    if (Platform.isWindows()) {
      return driverCall.get();
    }
    SignalHandlers before = new SignalHandlers();
    try {
      return driverCall.get();
    } finally {
      if (before.changed(SIGSEGV) || before.changed(SIGFPE)) {
        before.restoreAll();
      }
    }
  }

  /**
   * For a call that starts a driver. Other threads go on meanwhile, so SIGSEGV is watched during
   * the call, and every handler that has changed is put back after it.
   */
  public static synchronized <T> T keptThroughout(Supplier<T> driverCall) {
    if (Platform.isWindows()) {
      return driverCall.get();
    }
    SignalHandlers before = new SignalHandlers();
    AtomicBoolean busy = new AtomicBoolean(true);
    Thread watch =
        new Thread(
            () -> {
              for (; busy.get(); LockSupport.parkNanos(WATCH_NANOS)) {
                before.restore(SIGSEGV);
              }
            },
            "overlap-save signal watch");
    watch.setDaemon(true);
    watch.start();
    try {
      return driverCall.get();
    } finally {
      busy.set(false);
      before.restoreAll();
    }
  }

  private void restoreAll() {
    for (int signal = 1; signal < SIGNALS; signal++) {
      restore(signal);
    }
  }

  private void restore(int signal) {
    if (changed(signal)) {
      sigaction(signal, actions[signal], null);
    }
  }

  /** The handler's address is the first field of the struct on Linux and macOS. */
  private boolean changed(int signal) {
    byte[] now = new byte[ACTION_BYTES];
    sigaction(signal, null, now);
    return !Arrays.equals(now, 0, Native.POINTER_SIZE, actions[signal], 0, Native.POINTER_SIZE);
  }

  private static void sigaction(int signal, byte @Nullable [] wanted, byte @Nullable [] old) {
    NativeLibrary.getProcess()
        .getFunction("sigaction")
        .invokeInt(new Object[] {signal, wanted, old});
  }
}
