package org.overlapsave.sweep;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;
import org.overlapsave.model.Named;

/**
 * One timed configuration: a case, computed one way.
 *
 * @param convLength 0 for a method that takes none
 */
public record Point(Case of, MethodName method, int convLength) {
  public Point(Case of, Method method, int convLength) {
    this(of, MethodName.of(method), convLength);
  }

  /** {@return the plan that this point measures, which has one of our variants and methods} */
  public Plan plan() {
    return new Plan(of.operation(), Named.parse(Method.class, method.label()), convLength);
  }

  /** {@return what is equal for points that run the same code, whatever their sizes} */
  public List<Object> code() {
    return List.of(of.variant(), of.precision(), of.channelCount() > 1, method, convLength);
  }

  /** {@return the point as parameters of a JMH benchmark, sorted by name} */
  public SortedMap<String, String> parameters() {
    return new TreeMap<>(
        Map.of(
            "variant",
            of.variant().label(),
            "precision",
            of.precision().label(),
            "signalLength",
            String.valueOf(of.signalLength()),
            "filterLength",
            String.valueOf(of.filterLength()),
            "filterCount",
            String.valueOf(of.filterCount()),
            "channelCount",
            String.valueOf(of.channelCount()),
            "method",
            method.label(),
            "convLength",
            String.valueOf(convLength)));
  }
}
