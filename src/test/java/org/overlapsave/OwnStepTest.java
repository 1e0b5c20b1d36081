package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.testing.Needs;

/** A user's own post-processing step. */
class OwnStepTest {
  private static final String DECIBELS =
      "\uFEFF// result: real\r\nreal post(cplx y, int filter, long n) { return 20 * log10(length(y)); }";

  private static BankBuilder builder(String source) {
    Needs.openCl();
    return Scenario.withOwnStep(FilterBank.real(new float[] {1}), source)
        .device(Needs.OPEN_CL)
        .method(Method.SHARED)
        .convLength(256);
  }

  private static void refused(Runnable call, String... causes) {
    assertThatThrownBy(call::run)
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(causes);
  }

  @Test
  void itSeesTrueValuesOfTinyData() {
    try (FilterBank bank = builder(DECIBELS.replace("length(y)", "fabs(y.x)")).open()) {
      assertThat(bank.convolve(new float[] {1e-35f, -1e-34f})[0])
          .containsExactly(new float[] {-700, -680}, within(1e-3f));
    }
  }

  @Test
  void aBuildErrorNamesTheUsersOwnLine() {
    try (FilterBank bank =
        builder("real post(cplx y, int filter, long n) {\n\n  return no_such_name;\n}").open()) {
      assertThatThrownBy(() -> bank.convolve(new float[3]))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("no_such_name")
          .hasMessageFindingMatch("step\\d+\\.cl\\W+(line )?3\\b");
    }
  }

  @Test
  void whatCannotWorkIsRefusedWithItsCause() {
    refused(() -> builder("// real post(cplx y, int filter, long n)"), "must define");
    refused(() -> builder("// reach: 1\n" + DECIBELS), "reach: 1", "is 0");
    refused(() -> builder(DECIBELS).post(Post.POWER).open(), "post (power)", "post-file");
    refused(() -> builder(DECIBELS).device("jvm").open(), "jvm cannot run", "OpenCL");
    refused(
        () -> FilterBank.real(new float[1]).postFile(Path.of("no such step.cl")),
        "no such step.cl");
  }
}
