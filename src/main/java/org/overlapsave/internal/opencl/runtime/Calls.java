package org.overlapsave.internal.opencl.runtime;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.DeviceException;

/** Checks OpenCL calls. An error names the call, the code and {@code where} it happened. */
public record Calls(String where) {

  /** The last three arguments that every clGet...Info function takes. */
  public interface Query {
    int ask(long size, @Nullable Pointer value, long @Nullable [] sizeOut);
  }

  public void check(String call, int code) {
    if (code != CL.CL_SUCCESS) {
      throw new DeviceException("%s", describe(call, code));
    }
  }

  public String describe(String call, int code) {
    return call + " failed with " + CL.stringFor_errorCode(code) + " (" + code + ") on " + where;
  }

  /** Makes a call that reports its code through its last argument. */
  public <T> T create(String call, Function<int[], T> maker) {
    int[] code = new int[1];
    T made = maker.apply(code);
    check(call, code[0]);
    return made;
  }

  public ByteBuffer bytes(String call, Query query) {
    long[] size = new long[1];
    check(call, query.ask(0, null, size));
    ByteBuffer value = direct(Math.toIntExact(size[0]));
    if (size[0] > 0) {
      check(call, query.ask(size[0], Pointer.to(value), null));
    }
    return value;
  }

  /** {@return host memory that a driver can fill} */
  public static ByteBuffer direct(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  public String text(String call, Query query) {
    return StandardCharsets.UTF_8.decode(bytes(call, query)).toString().replace("\0", "").strip();
  }

  /** Reads an unsigned number of 32 or 64 bits. */
  public long number(String call, Query query) {
    ByteBuffer value = bytes(call, query);
    return value.limit() == Long.BYTES ? value.getLong() : Integer.toUnsignedLong(value.getInt());
  }
}
