package org.overlapsave.internal.opencl.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.internal.opencl.runtime.ProfilingClock.Reading;
import org.overlapsave.model.DeviceException;

class ProfilingClockTest {
  private final Random random = new Random(12);

  /** Simulates a device whose launches and reports are each late by up to {@code latency} ns. */
  private double measure(double nanosPerTick, long resolution, long latency) {
    return ProfilingClock.nanosPerTick(
        pause -> {
          long truth = pause + random.nextLong(latency);
          long ticks = (long) (truth / nanosPerTick) / resolution * resolution;
          return new Reading(ticks, pause, truth + random.nextLong(latency));
        },
        "the device");
  }

  @ParameterizedTest
  @ValueSource(longs = {1_000, 1_000_000, 10_000_000_000L})
  void rightClockIsTakenAsItIsHoweverBusyTheMachine(long latency) {
    for (int i = 0; i < 1000; i++) {
      assertThat(measure(1, 1, latency)).isEqualTo(1);
      assertThat(measure(1.001, 1_000_000, latency)).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {125 / 3.0, 1000, 1.5, 0.5})
  void otherUnitIsFound(double nanosPerTick) {
    assertThat(measure(nanosPerTick, 1, 200_000)).isCloseTo(nanosPerTick, withinPercentage(0.2));
  }

  @Test
  void stoppedClockIsNamed() {
    assertThatThrownBy(() -> measure(Double.POSITIVE_INFINITY, 1, 1000))
        .isInstanceOf(DeviceException.class)
        .hasMessage("the profiling clock of the device does not advance");
  }
}
