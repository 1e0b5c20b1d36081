package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.Change.Verdict;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Variant;

/** Two runs, case by case, each method at its best convolution length on each side. */
public final class Comparison {
  private static final int DIGITS = 4;

  private final Side before;
  private final Side after;
  private final List<Change> changes = new ArrayList<>();

  private Comparison(Side before, Side after) {
    this.before = before;
    this.after = after;
    Set<Case> cases = new TreeSet<>(CaseResult.ORDER);
    cases.addAll(before.cases.keySet());
    cases.addAll(after.cases.keySet());
    for (Case of : cases) {
      for (Method method : Method.values()) {
        Change change = new Change(of, method, before.best(of, method), after.best(of, method));
        if (change.before() != null || change.after() != null) {
          changes.add(change);
        }
      }
    }
  }

  /**
   * Compares two run folders or files.
   *
   * @param variant that of timing files whose names do not say
   * @throws InputException if a side has several devices, or the two have nothing in common
   */
  public static Comparison of(Path before, Path after, @Nullable Variant variant)
      throws IOException {
    Comparison comparison = new Comparison(new Side(before, variant), new Side(after, variant));
    if (comparison.changes.stream().noneMatch(c -> c.ratio() > 0 || comparison.failsNow(c))) {
      throw new InputException(
          "%s and %s have no time for the same case and method", before, after);
    }
    return comparison;
  }

  /** {@return what the user should hear about the reading} */
  public List<String> notes() {
    return Stream.concat(before.inputs.notes().stream(), after.inputs.notes().stream()).toList();
  }

  /** {@return a line for each case and method, then the geometric means} */
  public String text() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "variant",
            "samples",
            "taps",
            "filters",
            "method",
            "before_ms",
            "after_ms",
            "ratio",
            "verdict"));
    for (Change change : changes) {
      Case of = change.of();
      rows.add(
          List.of(
              Results.kind(of),
              String.valueOf(of.signalLength()),
              String.valueOf(of.filterLength()),
              String.valueOf(of.filterCount()),
              change.method().label(),
              Text.milliseconds(change.beforeMs()),
              Text.milliseconds(change.afterMs()),
              Text.ratio(change.ratio()),
              change.verdict().words()));
    }
    List<String> lines = Text.table(rows);
    lines.addAll(List.of("", "before: " + before, "after:  " + after));
    lines.add("ratio:  time before / time after, so above 1 is faster");
    lines.add("");
    lines.addAll(Text.table(means()));
    lines.add("");
    lines.add("Geometric mean of all ratios: " + mean(changes));
    return String.join("\n", lines) + "\n";
  }

  /** Writes a row for each case and method. */
  public void writeCsv(Path file) throws IOException {
    before.inputs.refuseToReplace(file);
    after.inputs.refuseToReplace(file);
    Csv.write(
        file,
        Csv.row(
            Csv.CASE_COLUMNS,
            "method",
            "before_ms",
            "after_ms",
            "ratio",
            "ratio_error",
            "verdict",
            "before_device",
            "after_device"),
        changes.stream()
            .map(
                change ->
                    Csv.row(
                        Csv.cells(change.of()),
                        change.method(),
                        change.beforeMs(),
                        change.afterMs(),
                        Csv.round(change.ratio(), DIGITS),
                        Csv.round(change.ratio() * change.noise(), 2),
                        change.verdict().words(),
                        before.device,
                        after.device)));
  }

  /**
   * Describes what is slower by more than a percentage and by more than its errors, and what had a
   * time and now has only failures.
   */
  public List<String> regressions(double percent) {
    List<String> found = new ArrayList<>();
    for (Change change : changes) {
      String what =
          Results.kind(change.of()) + " " + Text.sizes(change.of()) + " " + change.method().label();
      double slowdown = 100 * (1 / change.ratio() - 1);
      if (failsNow(change)) {
        found.add(what + " now fails");
      } else if (change.exceedsNoise() && slowdown > percent) {
        found.add(what + " is " + Csv.number(Csv.round(slowdown, 3)) + "% slower");
      }
    }
    return found;
  }

  private boolean failsNow(Change change) {
    return change.after() == null
        && after.rows(change.of(), change.method()).anyMatch(row -> row.status() == Status.FAILED);
  }

  private List<List<String>> means() {
    List<String> header = new ArrayList<>(List.of("variant", "method", "cases", "geomean"));
    Stream.of(Verdict.values()).forEach(verdict -> header.add(verdict.words()));
    List<List<String>> rows = new ArrayList<>(List.of(header));
    Results.group(changes, change -> Results.kind(change.of()))
        .forEach(
            (kind, all) -> {
              Map<Method, List<Change>> byMethod = Results.group(all, Change::method);
              for (Method method : Method.values()) {
                rows.add(meanRow(kind, method.label(), byMethod.getOrDefault(method, List.of())));
              }
              rows.add(meanRow(kind, "best", ofFasterMethod(all)));
            });
    return rows;
  }

  private List<Change> ofFasterMethod(List<Change> all) {
    List<Case> cases = all.stream().map(Change::of).distinct().toList();
    Map<Case, Measurement> earlier = before.faster(cases);
    Map<Case, Measurement> later = after.faster(cases);
    return cases.stream()
        .filter(of -> earlier.containsKey(of) && later.containsKey(of))
        .map(of -> new Change(of, Method.SHARED, earlier.get(of), later.get(of)))
        .toList();
  }

  private static List<String> meanRow(String kind, String method, List<Change> changes) {
    long both = changes.stream().filter(change -> change.ratio() > 0).count();
    List<String> row = new ArrayList<>(List.of(kind, method, String.valueOf(both), mean(changes)));
    for (Verdict verdict : Verdict.values()) {
      row.add(String.valueOf(changes.stream().filter(c -> c.verdict() == verdict).count()));
    }
    return row;
  }

  private static String mean(List<Change> changes) {
    return Text.ratio(CaseResult.geometricMean(changes.stream().mapToDouble(Change::ratio)));
  }

  /** One run on one device. */
  private static final class Side {
    private final Path path;
    private final Dataset inputs;
    private final String device;
    private final Map<Case, List<Measurement>> rows;
    private final Map<Case, CaseResult> cases;

    Side(Path path, @Nullable Variant variant) throws IOException {
      this.path = path;
      inputs = Dataset.read(List.of(path), variant, null);
      List<String> devices = inputs.rows().stream().map(Measurement::device).distinct().toList();
      if (devices.size() > 1) {
        throw new InputException(
            "%s has times from several devices (%s); compare one with one",
            path, String.join(", ", devices));
      }
      device = String.join("", devices);
      rows = Results.group(inputs.rows(), row -> row.point().of());
      cases =
          CaseResult.join(inputs.rows()).stream()
              .collect(Collectors.toMap(CaseResult::of, Function.identity()));
    }

    @Nullable Measurement best(Case of, Method method) {
      CaseResult result = cases.get(of);
      return result == null ? null : result.best(method);
    }

    Stream<Measurement> rows(Case of, Method method) {
      return rows.getOrDefault(of, List.of()).stream().filter(r -> r.point().method() == method);
    }

    /** Leaves out a case in which a method that this side runs was never tried: it might win. */
    Map<Case, Measurement> faster(List<Case> among) {
      List<Method> run =
          Stream.of(Method.values())
              .filter(method -> among.stream().anyMatch(of -> best(of, method) != null))
              .toList();
      return among.stream()
          .filter(of -> run.stream().allMatch(method -> rows(of, method).findAny().isPresent()))
          .flatMap(of -> Stream.ofNullable(cases.get(of)))
          .flatMap(result -> Stream.ofNullable(result.faster()))
          .collect(Collectors.toMap(row -> row.point().of(), Function.identity()));
    }

    @Override
    public String toString() {
      return path + ", on " + device;
    }
  }
}
