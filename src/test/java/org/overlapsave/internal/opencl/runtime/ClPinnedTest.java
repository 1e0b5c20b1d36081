package org.overlapsave.internal.opencl.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.FloatBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.testing.Needs;

class ClPinnedTest {
  /** Large enough that the system takes the pages back when they are freed. */
  private static final int BYTES = 64 << 20;

  private long others;

  @BeforeEach
  void freeWhatOtherTestsLeft() {
    LentMemory.reclaim();
    others = LentMemory.waitingBytes();
  }

  @Test
  void memoryThatWasNeverLentDoesNotWait() {
    Pinned pinned = Needs.openCl().pin(BYTES);
    pinned.bytes().put(0, (byte) 1);
    pinned.close();
    assertThat(LentMemory.waitingBytes()).isLessThanOrEqualTo(others);
    assertThatIllegalStateException().isThrownBy(pinned::bytes);
  }

  @Test
  void lentMemoryLastsAsLongAsAViewOfIt() {
    Pinned pinned = Needs.openCl().pin(BYTES);
    pinned.lend();
    FloatBuffer[] kept = {pinned.bytes().slice(8, BYTES - 8).asFloatBuffer().slice(1000, 10)};
    kept[0].put(3, 2.5f);
    pinned.close();
    pinned.close();
    LentMemory.reclaim();
    assertThat(LentMemory.waitingBytes()).isBetween((long) BYTES, others + BYTES);
    assertThat(kept[0].get(3)).isEqualTo(2.5f);

    kept[0] = null;
    LentMemory.reclaim();
    assertThat(LentMemory.waitingBytes()).isLessThanOrEqualTo(others);
  }

  @Test
  void lentMemoryDoesNotPileUpOnAnIdleHeap() throws InterruptedException {
    long allowed = Math.max(256 << 20, Runtime.getRuntime().totalMemory()) + BYTES + others;
    for (long all = 0; all < 2 * allowed; all += BYTES) {
      try (Pinned pinned = Needs.openCl().pin(BYTES)) {
        pinned.lend();
      }
      for (int i = 0; i < 1000 && LentMemory.waitingBytes() > allowed; i++) {
        Thread.sleep(5);
      }
      assertThat(LentMemory.waitingBytes()).isLessThanOrEqualTo(allowed);
    }
  }
}
