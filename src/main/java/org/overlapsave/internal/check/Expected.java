package org.overlapsave.internal.check;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.Post;
import org.overlapsave.model.Samples;

/**
 * What a stretch of one row should be.
 *
 * @param values the convolved samples
 * @param results those after the step
 * @param slack for each result, how far rounding can move it
 * @param typicalSquare the scale of the error bound for one result
 */
@SuppressWarnings("ArrayRecordComponent")
record Expected(Samples values, Samples results, double[] slack, double typicalSquare) {
  /** One sample's error can be this many times the bound on their mean. */
  static final double TAIL = 10;

  private static final int NUDGES = 8;

  /**
   * Applies a built-in step.
   *
   * @param y convolved samples, with the step's neighbours at both ends
   * @param square the typical square of their magnitude
   */
  static Expected of(Operation operation, Samples y, double square) {
    Post post = operation.step().post();
    Samples results = Direct.post(y, post, Trial.STEP);
    double factor = (1 + post.reach()) * post.degree() / post.divisor(Trial.STEP);
    double typical = factor * factor * Math.pow(square, post.degree());
    double[] slack = new double[results.length()];
    Arrays.fill(slack, TAIL * operation.precision().epsilon() * Math.sqrt(typical));
    return new Expected(y.slice(post.reach(), results.length()), results, slack, typical);
  }

  /**
   * Applies a user's step, which {@code step} does on the device. Nothing is known of how it
   * magnifies rounding, so it is also applied to the samples with errors of that size added.
   */
  static Expected of(Operation operation, Samples y, double square, UnaryOperator<Samples> step) {
    Samples results = step.apply(y);
    double epsilon = operation.precision().epsilon();
    double nudge = TAIL / 2 * epsilon * Math.sqrt(square);
    double[] slack = new double[results.length()];
    Arrays.setAll(slack, n -> TAIL * epsilon * Math.hypot(results.re(n), results.im(n)));
    Samples nudged = Samples.allocate(y.type(), y.length());
    for (int round = 0; round < NUDGES; round++) {
      for (int n = 0; n < y.length(); n++) {
        // The rounds go round the compass. A sample's two neighbours move in opposite directions.
        double angle =
            2 * Math.PI * round / NUDGES
                + Math.PI / 2 * n * (operation.riders() == 1 ? 1 : round % 2);
        nudged.set(
            n,
            y.re(n) + nudge * Math.cos(angle),
            operation.riders() == 1 ? y.im(n) + nudge * Math.sin(angle) : 0);
      }
      Samples moved = step.apply(nudged);
      for (int n = 0; n < slack.length; n++) {
        slack[n] =
            Math.max(
                slack[n], 2 * Math.hypot(moved.re(n) - results.re(n), moved.im(n) - results.im(n)));
      }
    }
    // Where rounding can take the function across zero, it can take it through a pole as well.
    int reach = operation.step().reach();
    for (int n = 0; n < slack.length; n++) {
      boolean nearZero = Math.hypot(y.re(n + reach), y.im(n + reach)) < 2 * nudge;
      slack[n] = nearZero || Double.isNaN(slack[n]) ? Double.POSITIVE_INFINITY : slack[n];
    }
    return new Expected(y.slice(reach, results.length()), results, slack, 0);
  }

  /** {@return the distance of a number from result n} */
  double distance(int n, double re, double im) {
    return Math.hypot(re - results.re(n), im - results.im(n));
  }

  /** {@return whether a number is result n, to rounding} */
  boolean allows(int n, double re, double im) {
    return Double.isInfinite(slack[n]) || distance(n, re, im) <= slack[n];
  }
}
