package org.overlapsave.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrequencyListTest {
  @Test
  void rangesIncludeAnEndThatTheirStepsReach() {
    assertThat(FrequencyList.parse("-1e3, 0..0.3:0.1,5..0:-2").values())
        .containsExactly(-1000.0, 0.0, 0.1, 0.2, 0.3, 5.0, 3.0, 1.0);
  }

  @ParameterizedTest
  @CsvSource({
    "1..5, neither",
    "NaN, neither",
    "1k, neither",
    "1..5:0, do not lead",
    "5..1:1, do not lead",
    "0..1:1e-99, limit"
  })
  void refusesByName(String text, String cause) {
    assertThatThrownBy(() -> FrequencyList.parse(text)).hasMessageContaining(cause);
  }
}
