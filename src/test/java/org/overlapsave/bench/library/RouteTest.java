package org.overlapsave.bench.library;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.overlapsave.FilterBank;

class RouteTest {
  @ParameterizedTest
  @EnumSource(
      names = {
        "DEVICE_POWER",
        "PINNED_COMPLEX",
        "ARRAYS_REAL",
        "DETECT_DEVICE",
        "DETECT_ARRAY",
        "STREAM",
        "CHANNELS_1_FILTER",
        "DECIMATE_16_SHIFTS"
      })
  void aRightAnswerPassesAndAWrongOneDoesNot(Row row) {
    Problem problem =
        Problem.of("jvm", row.size.withChannels(Math.min(3, row.size.channels()), 2000));
    try (FilterBank right = problem.open();
        FilterBank wrong = problem.builder().correlate(true).open()) {
      assertThatCode(() -> runAndVerify(row.route.call(right, problem))).doesNotThrowAnyException();
      assertThatIllegalStateException()
          .isThrownBy(() -> runAndVerify(row.route.call(wrong, problem)))
          .withMessageStartingWith("wrong answer");
    }
  }

  @ParameterizedTest
  @EnumSource(Goal.class)
  void soItIsWithEachKindOfSearch(Goal goal) {
    Problem problem =
        Problem.of("jvm", Row.DETECT_DEVICE.size.withLength(2000).withFilters(5).withHits(50));
    try (FilterBank right = goal.open(problem);
        FilterBank wrong = problem.builder().correlate(true).open()) {
      assertThatCode(() -> runAndVerify(Route.DETECT_DEVICE.call(right, problem, goal)))
          .doesNotThrowAnyException();
      assertThatIllegalStateException()
          .isThrownBy(() -> runAndVerify(Route.DETECT_DEVICE.call(wrong, problem, goal)))
          .withMessageStartingWith("wrong answer");
    }
  }

  private static void runAndVerify(Call call) {
    call.run().run();
    call.verify().run();
  }
}
