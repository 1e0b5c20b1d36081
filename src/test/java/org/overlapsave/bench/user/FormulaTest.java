package org.overlapsave.bench.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.model.InputException;

class FormulaTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "1 + 2 * n; 21",
        "(1 + 2) * n; 30",
        "n - 3 - 2; 5",
        "n / 4 * 4 + n % 4; 10",
        "ceil_div(n, 4); 3",
        "max(min(n, 7), 2); 7",
        "n <= 10 && n > 10 || n != 3; 1",
        "n - 9 == 1 < 2; 1",
        "n >= 11; 0"
      })
  void readsAsCDoes(String text, long value) {
    assertThat(Formula.parse(text, List.of("n")).get(0).applyAsLong(Map.of("n", 10L)))
        .isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "m", "1 +", "(1", "1 2", "min(1)", "1.5", "n,", "99999999999999999999"})
  void refusesWhatIsNoFormula(String text) {
    assertThatThrownBy(() -> Formula.parse(text, List.of("n"))).isInstanceOf(InputException.class);
  }
}
