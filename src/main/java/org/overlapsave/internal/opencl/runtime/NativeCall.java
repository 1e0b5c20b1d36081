package org.overlapsave.internal.opencl.runtime;

import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.DeviceException;

/** The private native method behind one of JOCL's public ones, which takes the same arguments. */
record NativeCall(String name, Method method) {
  private static final String JOCL_VERSION = "2.0.6";

  /**
   * Finds it.
   *
   * @throws DeviceException if this version of JOCL has no such method, or does not let us in
   */
  static NativeCall behind(Class<?> jocl, String name, Class<?>... parameters) {
    try {
      Method method = jocl.getDeclaredMethod(name + "Native", parameters);
      if (method.getReturnType() != int.class) {
        throw new NoSuchMethodException(method + " returns no error code");
      }
      method.setAccessible(true);
      return new NativeCall(name, method);
    } catch (NoSuchMethodException | InaccessibleObjectException | SecurityException e) {
      throw new DeviceException(
          "the JOCL in %s does not fit this library, which needs its %sNative. Use org.jocl:jocl:%s, or the device jvm. (%s)",
          jocl.getResource(jocl.getSimpleName() + ".class"), name, JOCL_VERSION, e);
    }
  }

  void call(Calls calls, @Nullable Object... arguments) {
    try {
      calls.check(name, (Integer) method.invoke(null, arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method.getName(), e);
    }
  }
}
