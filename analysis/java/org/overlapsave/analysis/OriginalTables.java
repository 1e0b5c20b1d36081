package org.overlapsave.analysis;

import static org.overlapsave.sweep.MethodName.FFT;
import static org.overlapsave.sweep.MethodName.SHARED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.overlapsave.analysis.TimingsFile.OriginalRow;
import org.overlapsave.internal.host.FileNames;
import org.overlapsave.model.Method;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.table.WholeFile;

/** Writes the four kinds of table of the original's R script: blanks between cells, no header. */
final class OriginalTables {
  static final String FOLDER = "original";

  private static final int DIGITS_OF_R = 15;

  private final Dataset inputs;
  private final Path folder;
  private final List<CaseResult> kind;

  private OriginalTables(Dataset inputs, Path folder, List<CaseResult> kind) {
    this.inputs = inputs;
    this.folder = folder;
    this.kind = kind;
  }

  /** Writes a folder for each variant. An empty label stands for the device's name. */
  static void write(Dataset inputs, Results results, String label, Path out) throws IOException {
    String prefix = "Results_" + FileNames.readable(label.isEmpty() ? results.device() : label);
    for (Map.Entry<String, List<CaseResult>> kind : results.byKindAndChannels().entrySet()) {
      Path folder = out.resolve(FOLDER).resolve(results.fileName(kind.getKey(), ""));
      new OriginalTables(inputs, Files.createDirectories(folder), kind.getValue()).write(prefix);
    }
  }

  private void write(String prefix) throws IOException {
    Function<CaseResult, List<Double>> both =
        result -> List.of(result.ms(FFT), result.ms(SHARED), result.speedup().value());
    for (List<CaseResult> cases : CaseResult.by(Dimension.FILTER_LENGTH, kind).values()) {
      String end = "_" + cases.get(0).of().filterLength() + ".txt";
      pivot(
          prefix + "_speedup" + end, cases, Dimension.FILTER_COUNT, Dimension.SIGNAL_LENGTH, both);
      pivot(
          prefix + "_speedup_signal_length" + end,
          cases,
          Dimension.SIGNAL_LENGTH,
          Dimension.FILTER_COUNT,
          both);
      for (Method method : Method.values()) {
        pivot(
            (method == Method.SHARED ? "AAFFT" : "cuFFT") + "_results" + end,
            cases,
            Dimension.FILTER_COUNT,
            Dimension.SIGNAL_LENGTH,
            result -> List.of(result.ms(MethodName.of(method))));
        for (List<CaseResult> same : CaseResult.by(Dimension.SIGNAL_LENGTH, cases).values()) {
          String start = method == Method.SHARED ? "Best_kFFT_" : "Best_cuFFT_";
          WholeFile.write(
              folder.resolve(start + same.get(0).of().signalLength() + end),
              same.stream().map(result -> timing(result, method)).collect(Collectors.joining()));
        }
      }
    }
  }

  /** Every file of a variant has the same columns, so that one gnuplot script serves them all. */
  private void pivot(
      String name,
      List<CaseResult> cases,
      Dimension down,
      Dimension across,
      Function<CaseResult, List<Double>> cells)
      throws IOException {
    List<Integer> columns = across.values(kind);
    int width = cells.apply(cases.get(0)).size();
    StringBuilder text = new StringBuilder();
    CaseResult.by(down, cases)
        .forEach(
            (first, row) -> {
              Map<Integer, List<CaseResult>> byColumn = CaseResult.by(across, row);
              text.append(first);
              for (int column : columns) {
                List<CaseResult> found = byColumn.get(column);
                text.append(' ').append(column);
                for (int i = 0; i < width; i++) {
                  double value = found == null ? Double.NaN : cells.apply(found.get(0)).get(i);
                  text.append(' ').append(number(value));
                }
              }
              text.append('\n');
            });
    WholeFile.write(folder.resolve(name), text.toString());
  }

  private String timing(CaseResult result, Method method) {
    Case of = result.of();
    Measurement best = result.best(MethodName.of(method));
    OriginalRow read = best == null ? null : inputs.timingOf(best);
    return Stream.of(
            of.signalLength(),
            of.filterLength(),
            of.filterCount(),
            number(result.ms(MethodName.of(method))),
            best == null || best.runs() == 0 ? "NA" : best.runs(),
            read == null ? "NA" : read.registerLimit(),
            number(result.get(MethodName.of(method), row -> row.point().convLength())),
            read == null ? "NA" : read.filtersPerBlock(),
            TimingsFile.word(method))
        .map(String::valueOf)
        .collect(Collectors.joining(" ", "", "\n"));
  }

  private static String number(double value) {
    return Double.isNaN(value) ? "NA" : Csv.number(Csv.round(value, DIGITS_OF_R));
  }
}
