package org.overlapsave.bench;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.testing.Wrapped;

/** A worker whose device misbehaves at certain filter lengths. */
final class FaultyWorker {
  static final int WRONG = 13;
  static final int CRASHES = 14;
  static final int HANGS = 15;
  static final int ERRS_FROM = 100;

  private static int taps;

  private FaultyWorker() {}

  public static void main(String[] args) throws IOException {
    Worker.serve(() -> Wrapped.jvm(FaultyWorker::call), args);
  }

  /** The same on a device whose rounds run in the worker itself. */
  static final class FaultyCpu {
    public static void main(String[] args) throws IOException {
      Worker.serve(() -> asCpu(Wrapped.jvm(FaultyWorker::call)), args);
    }
  }

  static final class SoundCpu {
    public static void main(String[] args) throws IOException {
      Worker.serve(() -> asCpu(Devices.select("jvm")), args);
    }
  }

  /**
   * Takes {@code build.ms} for each build, and notes its process and length in {@code build.log}.
   */
  static final class Builder {
    public static void main(String[] args) throws IOException {
      Wrapped.Around building =
          (method, arguments, real) -> {
            if (method.equals("admit")) {
              Thread.sleep(Long.getLong("build.ms"));
              String line =
                  ProcessHandle.current().pid() + " " + ((Plan) arguments[0]).convLength() + "\n";
              Files.writeString(
                  Path.of(System.getProperty("build.log")),
                  line,
                  StandardOpenOption.CREATE,
                  StandardOpenOption.APPEND);
            }
            return real.call();
          };
      Worker.serve(() -> Wrapped.wrap(Device.class, asCpu(Devices.select("jvm")), building), args);
    }
  }

  static Device asCpu(Device jvm) {
    DeviceInfo info = new DeviceInfo("cpu", DeviceInfo.Kind.CPU, "", 1, 1L << 34, 1 << 26, 0, true);
    return Wrapped.wrap(
        Device.class, jvm, (method, arguments, real) -> method.equals("info") ? info : real.call());
  }

  private static Object call(String method, Object[] arguments, Callable<Object> real)
      throws Exception {
    if (method.equals("prepare")) {
      taps = ((Plan) arguments[0]).operation().filterLength();
    }
    if (!method.equals("convolve")) {
      return real.call();
    }
    if (taps == CRASHES) {
      writeToAddressZero();
    } else if (taps == HANGS) {
      Thread.sleep(Long.MAX_VALUE);
    } else if (taps >= ERRS_FROM) {
      throw new DeviceException("the card fell\noff the bus");
    }
    return taps == WRONG ? null : real.call();
  }

  private static void writeToAddressZero() throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe.getMethod("putAddress", long.class, long.class).invoke(instance.get(null), 0L, 0L);
  }
}
