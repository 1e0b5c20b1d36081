package org.overlapsave.internal.opencl.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.model.DeviceException;

class NativeCallTest {
  /** Stands for a version of JOCL whose private methods have changed. */
  static final class OtherJocl {
    static native int otherArgumentsNative(int size);

    static native void otherResultNative(long size);
  }

  @ParameterizedTest
  @ValueSource(strings = {"otherArguments", "otherResult", "gone"})
  void joclThatDoesNotFitIsNamedWithTheCure(String call) {
    assertThatThrownBy(() -> NativeCall.behind(OtherJocl.class, call, long.class))
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll("does not fit", call + "Native", "org.jocl:jocl:2.0.6");
  }
}
