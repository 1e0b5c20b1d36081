package org.overlapsave.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.table.WholeFile;

/** Writes report.html, which needs no other file, and each of its plots as a file. */
final class Report {
  static final String FILE = "report.html";
  static final String PLOTS = "plots";

  private static final int MOST_LINES = 10;

  private final StringBuilder page = new StringBuilder();
  private final Path out;
  private final List<String> notes;

  private Report(Path out, List<String> notes) {
    this.out = out;
    this.notes = notes;
  }

  /** Adds a note for each plot that cannot be made, and goes on. */
  static void write(Dataset inputs, List<Results> devices, Path out, List<String> notes)
      throws IOException {
    Report report = new Report(out, notes);
    report.head(inputs, devices);
    for (Results results : devices) {
      report.element("h2", results.device());
      report.run(inputs.records().getOrDefault(results.device(), List.of()));
      report.tables(results);
      report.figures(results);
    }
    WholeFile.write(out.resolve(FILE), report.page + "</body>\n</html>\n");
  }

  private void head(Dataset inputs, List<Results> devices) throws IOException {
    page.append(
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        """);
    element(
        "title",
        "Overlap-save on " + String.join(", ", devices.stream().map(Results::device).toList()));
    page.append("<style>\n")
        .append(IOUtils.resourceToString("/org/overlapsave/analysis/report.css", UTF_8))
        .append("</style>\n</head>\n<body>\n");
    element("h1", "Overlap-save convolution: shared against fft");
    element(
        "p",
        "The shared method convolves in one kernel. The fft method passes through device memory, as"
            + " with an FFT library. A speedup is the fft time over the shared time, each at its"
            + " best convolution length.");
    element("p", Summary.counts(inputs) + ".");
    page.append("<ul class=\"aside\">\n");
    Stream.of(
            notes, Summary.reasons(inputs, Status.FAILED), Summary.reasons(inputs, Status.SKIPPED))
        .flatMap(lines -> Text.firstOf(lines, MOST_LINES).stream())
        .forEach(line -> element("li", line));
    page.append("</ul>\n");
  }

  private void run(List<RunRecord> records) {
    if (records.isEmpty()) {
      element("p", "These rows came without a record of their run.");
      return;
    }
    page.append("<dl>\n");
    fact("Command", records, RunRecord::command);
    fact("Driver", records, RunRecord::driver);
    fact("Measuring", records, RunRecord::measuring);
    fact("Write bandwidth", records, run -> Text.gigabytesPerSecond(run.writeBandwidth()));
    fact("Version", records, RunRecord::version);
    fact("Kernels", records, RunRecord::kernels);
    fact("JVM", records, RunRecord::jvm);
    fact("Host", records, RunRecord::host);
    fact("Slurm job", records, RunRecord::slurmJob);
    page.append("</dl>\n");
  }

  private void fact(String name, List<RunRecord> records, Function<RunRecord, String> part) {
    List<String> values = records.stream().map(part).filter(v -> !v.isEmpty()).distinct().toList();
    if (!values.isEmpty()) {
      element("dt", name);
      Text.firstOf(values, MOST_LINES).forEach(value -> element("dd", value));
    }
  }

  private void tables(Results results) {
    if (results.cases().stream().noneMatch(CaseResult::hasBoth)) {
      element("p", "No case has a time for both methods, so there is no speedup.");
      return;
    }
    element("h3", "Speedup of shared over fft");
    table(Summary.extremes(results));
    element("p", "A case is " + Summary.CASE + ".");
    element("h3", "Geometric mean of the speedup at each filter length");
    table(Summary.byTaps(results));
    element("h3", "Where fft overtakes shared");
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "variant", "pairs of signal length and filter count", "overtaken in", "earliest at"));
    results
        .byKind()
        .forEach(
            (kind, cases) -> {
              List<Double> all = Crossover.all(cases).map(Crossover::from).toList();
              List<Double> found = all.stream().filter(Double::isFinite).sorted().toList();
              String earliest = found.isEmpty() ? "never" : Csv.number(found.get(0)) + " taps";
              rows.add(List.of(kind, "" + all.size(), "" + found.size(), earliest));
            });
    table(rows);
  }

  private void table(List<List<String>> rows) {
    page.append("<div class=\"scroll\"><table>\n");
    for (int i = 0; i < rows.size(); i++) {
      page.append("<tr>");
      for (String cell : rows.get(i)) {
        element(i == 0 ? "th" : "td", cell);
      }
      page.append("</tr>\n");
    }
    page.append("</table></div>\n");
  }

  private void figures(Results results) {
    for (Figure figure : Figures.of(results)) {
      String name = results.fileName(figure.name(), ".svg");
      try {
        String svg = Chart.svg(figure);
        page.append("<figure>\n").append(svg).append('\n');
        element("figcaption", figure.caption() + " (" + PLOTS + "/" + name + ")");
        page.append("</figure>\n");
        WholeFile.write(Files.createDirectories(out.resolve(PLOTS)).resolve(name), svg);
      } catch (IOException | RuntimeException | LinkageError e) {
        String note = "could not make " + PLOTS + "/" + name + ": " + e;
        notes.add(note);
        element("p", note);
      }
    }
  }

  private void element(String tag, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    page.append('<').append(tag).append('>').append(escaped).append("</").append(tag).append(">\n");
  }
}
