package org.overlapsave.internal.plan;

import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;

/**
 * The post-processing of a convolved sample: a built-in step, or a user's function in OpenCL C.
 *
 * @param post the built-in step, or {@link Post#VALUE} before a user's function
 * @param user the user's function, if there is one
 */
public record Step(Post post, @Nullable UserStep user) {
  public static Step of(Post post) {
    return new Step(post, null);
  }

  public static Step of(UserStep user) {
    return new Step(Post.VALUE, user);
  }

  /** {@return the type of the result, for convolved samples of the given type} */
  public SampleType resultOf(SampleType convolved) {
    return user == null
        ? post.resultOf(convolved)
        : SampleType.of(convolved.precision(), user.complexResult());
  }

  /** {@return the neighbours that the step needs on each side of a sample} */
  public int reach() {
    return user == null ? post.reach() : user.reach();
  }

  /** {@return as {@link Post#degree}, or 0 for a user's function, which sees true values} */
  public int degree() {
    return user == null ? post.degree() : 0;
  }

  /** {@return whether the result is the same whatever the phase of the sample} */
  public boolean ignoresPhase() {
    return user == null && !post.resultOf(SampleType.CF32).complex();
  }
}
