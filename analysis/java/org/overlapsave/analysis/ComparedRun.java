package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;

/** One side of a comparison: a run on one device. */
final class ComparedRun {
  private final Path path;
  private final Dataset dataset;
  private final String device;
  private final Map<Case, List<Measurement>> rows;
  private final Map<Case, CaseResult> cases = new HashMap<>();
  private final Map<Case, List<Point>> planned;
  private final List<MethodName> methods;

  ComparedRun(Path path, @Nullable Variant variant) throws IOException {
    this.path = path;
    dataset = Dataset.read(List.of(path), variant, null);
    List<Results> devices = Results.of(dataset.rows(), MethodName.FFT);
    List<String> names = devices.stream().map(Results::device).toList();
    if (devices.size() > 1) {
      throw new InputException(
          "%s has times from several devices (%s); compare one with one",
          path, String.join(", ", names));
    }
    device = String.join("", names);
    rows = Results.group(dataset.rows(), row -> row.point().of());
    devices.forEach(results -> results.cases().forEach(result -> cases.put(result.of(), result)));
    methods = devices.isEmpty() ? List.of() : devices.get(0).methods();
    planned = Results.group(List.copyOf(dataset.planned(device)), Point::of);
  }

  Dataset dataset() {
    return dataset;
  }

  String device() {
    return device;
  }

  Set<Case> cases() {
    return cases.keySet();
  }

  /** Returns the methods that have a time. */
  List<MethodName> methods() {
    return methods;
  }

  @Nullable Measurement best(Case of, MethodName method) {
    CaseResult result = cases.get(of);
    return result == null ? null : result.best(method);
  }

  @Nullable Measurement fastest(Case of) {
    CaseResult result = cases.get(of);
    return result == null ? null : result.fastest().orElse(null);
  }

  Stream<Measurement> rows(Case of, MethodName method) {
    return rows.getOrDefault(of, List.of()).stream().filter(r -> r.point().method().equals(method));
  }

  /** Returns whether a record says what the run set out to measure. */
  boolean hasPlan() {
    return !planned.isEmpty();
  }

  boolean planned(Case of, MethodName method) {
    return planned.getOrDefault(of, List.of()).stream().anyMatch(p -> p.method().equals(method));
  }

  /** Returns whether a case has a row for each of the run's methods, so that none might win. */
  boolean triedAll(Case of) {
    return methods.stream().allMatch(method -> rows(of, method).findAny().isPresent());
  }

  @Override
  public String toString() {
    return path + ", on " + device;
  }
}
