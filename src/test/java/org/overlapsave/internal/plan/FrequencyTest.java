package org.overlapsave.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrequencyTest {
  /** With whole numbers of hertz, the phase is a remainder of whole numbers. */
  @ParameterizedTest
  @CsvSource({
    "1234567, 2400000, 0",
    "1234567, 2400000, 1099511627777",
    "-7, 48000, 1099511627777",
    "96001, 48000, -5"
  })
  void thePhaseIsExactHoweverLateTheSample(long hertz, long rate, long sample) {
    double expected = 2 * Math.PI * Math.IEEEremainder(hertz * sample % rate, rate) / rate;
    assertThat(Frequency.of(hertz, rate).phase(sample)).isCloseTo(expected, within(1e-15));
  }
}
