package org.overlapsave.sweep;

import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;

/** One timed configuration: a case, computed one way. */
public record Point(Case of, Method method, int convLength) {
  /** {@return the plan that this point measures} */
  public Plan plan() {
    return new Plan(of.operation(), method, convLength);
  }
}
