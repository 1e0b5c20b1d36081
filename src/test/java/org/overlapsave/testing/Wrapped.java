package org.overlapsave.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.discovery.Devices;

/** The jvm device, with a test standing between its queues and their callers. */
public final class Wrapped {
  public interface Around {
    Object call(String method, Object[] arguments, Callable<Object> real) throws Exception;
  }

  private Wrapped() {}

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
