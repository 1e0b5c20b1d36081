package org.overlapsave.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceInfo;

/** A device with a test standing between it and its callers. */
public final class Wrapped {
  public interface Around {
    Object call(String method, Object[] arguments, Callable<Object> real) throws Exception;
  }

  private static final DeviceInfo GPU =
      new DeviceInfo("Spy", DeviceInfo.Kind.GPU, "", 100, 80L << 30, 20L << 30, 0, false);

  private Wrapped() {}

  /**
   * Returns a device that poses as a large GPU without double. The test sees its queues' calls too.
   */
  public static Device asGpu(Device device, Around calls) {
    return wrap(
        Device.class,
        device,
        (method, arguments, real) -> {
          Object result = calls.call(method, arguments, real);
          if (result instanceof DeviceInfo) {
            return GPU;
          }
          return result instanceof Queue queue ? wrap(Queue.class, queue, calls) : result;
        });
  }

  public static Device jvm(Around queueCalls) {
    return wrap(
        Device.class,
        Devices.select("jvm"),
        (method, arguments, real) ->
            method.equals("queue")
                ? wrap(Queue.class, (Queue) real.call(), queueCalls)
                : real.call());
  }

  public static <T> T wrap(Class<T> type, T target, Around around) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (method.getName().equals("equals")) {
                return proxy == arguments[0];
              }
              try {
                return around.call(
                    method.getName(), arguments, () -> method.invoke(target, arguments));
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
