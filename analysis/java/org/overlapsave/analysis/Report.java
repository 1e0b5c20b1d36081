package org.overlapsave.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.table.WholeFile;

/**
 * Writes report.html, which needs no other file, and each of its plots as a file. The answer comes
 * first, then the detail, then how it was measured.
 */
final class Report {
  static final String FILE = "report.html";
  static final String PLOTS = "plots";

  private static final int MOST_LINES = 10;

  private final Html page = new Html();
  private final Dataset dataset;
  private final List<Results> devices;
  private final Path out;
  private final List<String> notes;

  private Report(Dataset dataset, List<Results> devices, Path out, List<String> notes) {
    this.dataset = dataset;
    this.devices = devices;
    this.out = out;
    this.notes = notes;
  }

  /** Adds a note for each plot that cannot be made, and goes on. */
  static void write(Dataset dataset, List<Results> devices, Path out, List<String> notes)
      throws IOException {
    Report report = new Report(dataset, devices, out, notes);
    report.answer();
    report.tables();
    report.details();
    report.provenance();
    WholeFile.write(out.resolve(FILE), report.page + "</body>\n</html>\n");
  }

  private void answer() throws IOException {
    page.raw(
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">""");
    page.element(
        "title", "Overlap-save on " + Text.list(devices.stream().map(Results::device).toList()));
    page.raw("<style>");
    page.raw(IOUtils.resourceToString("/org/overlapsave/analysis/report.css", UTF_8));
    page.raw("</style>\n</head>\n<body>");
    page.element("h1", "Overlap-save convolution");
    page.element("p class=\"answer\"", Headline.of(devices));
    Overview.of(devices).ifPresent(figure -> figure(figure, figure.name() + ".svg", true));
    Coverage.warnings(dataset, devices).forEach(line -> page.element("p class=\"warning\"", line));
  }

  private void tables() {
    Summary summary = new Summary(devices);
    section(
        "The runs side by side",
        summary.runs(),
        "Geometric means; the last column says how many times as fast a method is as in the first run, in the cases that both have.");
    section("Speedup in each variant", summary.extremes(), summary.legend());
    page.element("h2", "Methods and variants");
    page.raw("<dl>");
    Glossary.of(dataset, devices).forEach(entry -> fact(entry.getKey(), List.of(entry.getValue())));
    page.raw("</dl>");
    section(
        "Speedup at each filter length", summary.byTaps(), "Geometric means over the other sizes.");
    section(
        "Where the lead changes",
        summary.overtakes(),
        "A series is the cases that differ only in their taps. It counts if the method is faster"
            + " with fewer taps, and slower at every length from some number on.");
  }

  private void section(String title, List<List<String>> table, String explanation) {
    if (table.size() > 1) {
      page.raw("<section>");
      page.element("h2", title);
      page.table(table);
      page.element("p class=\"aside\"", explanation);
      page.raw("</section>");
    }
  }

  private void details() {
    for (Results results : devices) {
      List<Figure> figures = Figures.of(results);
      if (!figures.isEmpty()) {
        page.element("h2", "In detail: " + results.device());
        figures.forEach(figure -> figure(figure, results.fileName(figure.name(), ".svg"), false));
      }
    }
  }

  /** The leading plot is drawn a second time, in one column, for narrow screens. */
  private void figure(Figure figure, String name, boolean leading) {
    try {
      String svg = Chart.svg(figure, Chart.Width.PAGE);
      String narrow = leading ? Chart.svg(figure, Chart.Width.PHONE) : "";
      page.raw(
          leading
              ? "<figure><div class=\"wide\">" + svg + "</div><div class=\"narrow\">" + narrow
              : "<figure><div class=\"scroll\">" + svg);
      page.raw("</div>");
      page.element("figcaption", figure.fullCaption() + " (" + PLOTS + "/" + name + ")");
      page.raw("</figure>");
      WholeFile.write(Files.createDirectories(out.resolve(PLOTS)).resolve(name), svg);
    } catch (IOException | RuntimeException | LinkageError e) {
      notes.add("could not make " + PLOTS + "/" + name + ": " + e);
    }
  }

  private void provenance() {
    page.element("h2", "How it was measured");
    page.element("p", Coverage.counts(dataset) + ".");
    page.raw("<ul class=\"aside\">");
    Stream.of(
            notes,
            Coverage.reasons(dataset, Status.FAILED),
            Coverage.reasons(dataset, Status.SKIPPED))
        .flatMap(lines -> Text.firstOf(lines, MOST_LINES).stream())
        .forEach(line -> page.element("li", line));
    page.raw("</ul>");
    for (Results results : devices) {
      List<RunRecord> records = dataset.recordsOf(results.device());
      if (records.isEmpty()) {
        page.element("h3", results.device());
        page.element("p", "These rows came without a record of their run.");
      }
      Results.group(records, RunRecord::original)
          .forEach(
              (original, same) ->
                  run(results.device() + (original ? ": the original's programs" : ""), same));
    }
  }

  private void run(String title, List<RunRecord> records) {
    page.raw("<section>");
    page.element("h3", title);
    page.raw("<dl>");
    fact("Command", records, RunRecord::command);
    fact("Driver", records, RunRecord::driver);
    fact("Measuring", records, RunRecord::measuring);
    fact("Write bandwidth", records, run -> Text.gigabytesPerSecond(run.writeBandwidth()));
    fact("Version", records, RunRecord::version);
    fact("Kernels", records, RunRecord::kernels);
    fact(
        "Files and hashes",
        records.stream()
            .flatMap(run -> run.files().entrySet().stream())
            .map(file -> file.getKey() + " " + file.getValue())
            .distinct()
            .toList());
    fact("JVM", records, RunRecord::jvm);
    fact("Host", records, RunRecord::host);
    fact("Slurm job", records, RunRecord::slurmJob);
    page.raw("</dl></section>");
  }

  private void fact(String name, List<RunRecord> records, Function<RunRecord, String> part) {
    fact(name, records.stream().map(part).filter(value -> !value.isEmpty()).distinct().toList());
  }

  private void fact(String name, List<String> values) {
    if (!values.isEmpty()) {
      page.element("dt", name);
      Text.firstOf(values, MOST_LINES).forEach(value -> page.element("dd", value));
    }
  }
}
