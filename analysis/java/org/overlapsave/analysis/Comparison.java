package org.overlapsave.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.Change.Verdict;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Variant;

/** Two runs, case by case, each method at its best convolution length on each side. */
public final class Comparison {
  private static final int DIGITS = 4;
  private static final int MOST_LINES = 30;
  private static final MethodName BEST = new MethodName("best");

  private final ComparedRun before;
  private final ComparedRun after;
  private final @Nullable MethodName baseline;
  private final List<Change> changes = new ArrayList<>();

  private Comparison(ComparedRun before, ComparedRun after, @Nullable String baseline) {
    this.before = before;
    this.after = after;
    this.baseline = baseline == null ? null : before.dataset().method(baseline);
    Set<Case> cases = new TreeSet<>(before.cases());
    cases.addAll(after.cases());
    Set<MethodName> methods = new TreeSet<>(baseline == null ? before.methods() : List.of());
    after.dataset().rows().forEach(row -> methods.add(row.point().method()));
    for (Case of : cases) {
      for (MethodName method : methods) {
        Measurement earlier = before.best(of, Objects.requireNonNullElse(this.baseline, method));
        Measurement later = after.best(of, method);
        if (earlier != null || later != null) {
          changes.add(new Change(of, method, earlier, later));
        }
      }
    }
  }

  /**
   * Compares two run folders or files.
   *
   * @param variant that of timing files whose names do not say
   * @param baseline the method of the first that all of the second's are held against, or null to
   *     hold each method against itself
   * @throws InputException if a side has several devices, or the two have nothing in common
   */
  public static Comparison of(
      Path before, Path after, @Nullable Variant variant, @Nullable String baseline)
      throws IOException {
    Comparison comparison =
        new Comparison(new ComparedRun(before, variant), new ComparedRun(after, variant), baseline);
    if (comparison.changes.stream().noneMatch(c -> c.ratio().known() || comparison.lost(c))) {
      throw new InputException(
          "%s and %s have no time for the same case and method; if their methods have different"
              + " names, pick one of the first with --baseline",
          before, after);
    }
    return comparison;
  }

  /** {@return what the user should hear about the reading} */
  public List<String> notes() {
    return Stream.of(before, after).flatMap(run -> run.dataset().notes().stream()).toList();
  }

  /** {@return a line for each of the largest changes, or for every case, and then the summary} */
  public String text(boolean all) {
    List<Change> listed = all ? changes : changed();
    List<Change> shown = all ? listed : listed.stream().limit(MOST_LINES).toList();
    List<String> lines = new ArrayList<>();
    lines.addAll(shown.isEmpty() ? List.of("No case has changed.") : Text.table(rows(shown)));
    if (shown.size() < listed.size()) {
      lines.add(
          "... and " + (listed.size() - shown.size()) + " more changes; --all lists every case");
    }
    lines.add("");
    lines.add("before: " + before + (baseline == null ? "" : ", method " + baseline));
    lines.add("after:  " + after);
    lines.add("ratio:  time before / time after, so above 1 is faster");
    lines.add("");
    lines.addAll(Text.table(means()));
    lines.add("");
    lines.addAll(agreement());
    lines.add("Geometric mean of all ratios: " + mean(changes));
    return Text.lines(lines);
  }

  /** Writes a row for each case and method. */
  public void writeCsv(Path file) throws IOException {
    before.dataset().refuseToReplace(file);
    after.dataset().refuseToReplace(file);
    CaseTable table =
        new CaseTable(
            Csv.row(
                Csv.CASE_COLUMNS,
                "method",
                "before_ms",
                "after_ms",
                "ratio",
                "ratio_error",
                "verdict",
                "before_device",
                "after_device"));
    for (Change change : changes) {
      table.add(
          change.of(),
          Csv.row(
              Csv.cells(change.of()),
              change.method(),
              change.beforeMs(),
              change.afterMs(),
              Csv.round(change.ratio().value(), DIGITS),
              Csv.round(change.ratio().error(), 2),
              change.verdict().words(),
              before.device(),
              after.device()));
    }
    table.write(file);
  }

  /**
   * Describes what is slower by more than a percentage and by more than its errors, and what had a
   * time and has lost it.
   */
  public List<String> regressions(double percent, boolean all) {
    Gate gate = new Gate(before, after, percent);
    List<String> found = changes.stream().flatMap(c -> gate.complaint(c).stream()).toList();
    return all ? found : Text.firstOf(found, MOST_LINES);
  }

  private boolean lost(Change change) {
    return after.rows(change.of(), change.method()).findAny().isPresent() && change.after() == null;
  }

  /** Lost times come first, then what is slower and what is faster, each from the largest down. */
  private List<Change> changed() {
    return changes.stream()
        .filter(c -> lost(c) || c.verdict() == Verdict.SLOWER || c.verdict() == Verdict.FASTER)
        .sorted(Comparator.comparing(Change::verdict).thenComparingDouble(Change::size).reversed())
        .toList();
  }

  private static List<List<String>> rows(List<Change> changes) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "variant",
            "samples x taps x filters",
            "method",
            "before_ms",
            "after_ms",
            "ratio",
            "verdict"));
    for (Change change : changes) {
      rows.add(
          List.of(
              Results.kind(change.of()),
              Text.sizes(change.of()),
              change.method().label(),
              Text.milliseconds(change.beforeMs()),
              Text.milliseconds(change.afterMs()),
              Text.estimate(change.ratio()),
              change.verdict().words()));
    }
    return rows;
  }

  private List<String> agreement() {
    List<Change> both = changes.stream().filter(change -> change.ratio().known()).toList();
    double[] noises =
        both.stream().mapToDouble(change -> change.ratio().noise()).sorted().toArray();
    if (both.isEmpty()) {
      return List.of();
    }
    return List.of(
        "%s of %s agree within their combined interval, whose median is ±%s%%."
            .formatted(
                both.stream().filter(change -> !change.exceedsNoise()).count(),
                Text.count(both.size(), "time"),
                Text.ratio(100 * noises[noises.length / 2])));
  }

  private List<List<String>> means() {
    List<String> header = new ArrayList<>(List.of("variant", "method", "cases", "geomean"));
    Stream.of(Verdict.values()).forEach(verdict -> header.add(verdict.words()));
    List<List<String>> rows = new ArrayList<>(List.of(header));
    Results.group(changes, change -> Results.kind(change.of()))
        .forEach(
            (kind, all) -> {
              new TreeMap<>(Results.group(all, Change::method))
                  .forEach((method, own) -> rows.add(meanRow(kind, method, own)));
              if (baseline == null) {
                rows.add(meanRow(kind, BEST, ofFastestMethod(all)));
              }
            });
    return rows;
  }

  private List<Change> ofFastestMethod(List<Change> all) {
    return all.stream()
        .map(Change::of)
        .distinct()
        .filter(of -> before.triedAll(of) && after.triedAll(of))
        .map(of -> new Change(of, BEST, before.fastest(of), after.fastest(of)))
        .filter(change -> change.ratio().known())
        .toList();
  }

  private static List<String> meanRow(String kind, MethodName method, List<Change> changes) {
    long both = changes.stream().filter(change -> change.ratio().known()).count();
    List<String> row = new ArrayList<>(List.of(kind, method.label(), "" + both, mean(changes)));
    for (Verdict verdict : Verdict.values()) {
      row.add(String.valueOf(changes.stream().filter(c -> c.verdict() == verdict).count()));
    }
    return row;
  }

  private static String mean(List<Change> changes) {
    return Text.ratio(Estimate.geometricMean(changes.stream().map(Change::ratio)).value());
  }
}
