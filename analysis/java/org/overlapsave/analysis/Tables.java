package org.overlapsave.analysis;

import static org.overlapsave.sweep.MethodName.FFT;
import static org.overlapsave.sweep.MethodName.SHARED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;

/** Writes the CSV tables of an analysis. */
final class Tables {
  static final String BEST = "best.csv";
  static final String METHODS = "methods.csv";
  static final String SPEEDUP = "speedup.csv";
  static final String CROSSOVER = "crossover.csv";
  static final String CONV_LENGTH = "conv_length.csv";
  static final String WIDE = "tables";

  private static final int RATIO_DIGITS = 6;
  private static final int DIGITS_TO_READ = 3;

  private final List<Results> devices;
  private final Path out;

  private Tables(List<Results> devices, Path out) {
    this.devices = devices;
    this.out = out;
  }

  static void write(List<Results> devices, Path out) throws IOException {
    Tables tables = new Tables(devices, out);
    Csv.write(
        out.resolve(BEST),
        Measurement.COLUMNS,
        tables.cases().flatMap(result -> result.bests().values().stream()).map(Measurement::cells));
    tables.methods();
    tables.speedups();
    tables.crossovers();
    tables.convLengths();
    for (Results results : devices) {
      writeWide(results, Files.createDirectories(out.resolve(WIDE)));
    }
  }

  private Stream<CaseResult> cases() {
    return devices.stream().flatMap(results -> results.cases().stream());
  }

  private void methods() throws IOException {
    CaseTable table =
        new CaseTable(
            Csv.row(
                Csv.CASE_COLUMNS,
                "method",
                "conv_length",
                "device_ms",
                "device_ms_error",
                "speedup",
                "speedup_error",
                "device"));
    for (Results results : devices) {
      for (CaseResult result : results.cases()) {
        for (Measurement best : result.bests().values()) {
          Estimate speedup = results.speedup(result, best.point().method());
          table.add(
              result.of(),
              Csv.row(
                  Csv.cells(best.point()),
                  best.deviceMs(),
                  best.deviceMsError(),
                  Csv.round(speedup.value(), RATIO_DIGITS),
                  Csv.round(speedup.error(), DIGITS_TO_READ),
                  result.device()));
        }
      }
    }
    table.write(out.resolve(METHODS));
  }

  private void speedups() throws IOException {
    CaseTable table =
        new CaseTable(
            Csv.row(
                Csv.CASE_COLUMNS,
                "fft_ms",
                "shared_ms",
                "speedup",
                "fft_conv_length",
                "shared_conv_length",
                "speedup_error",
                "fft_outputs_per_second",
                "shared_outputs_per_second",
                "fft_limit_share",
                "shared_limit_share",
                "device"));
    cases().forEach(result -> table.add(result.of(), speedup(result)));
    table.write(out.resolve(SPEEDUP));
  }

  private static List<Object> speedup(CaseResult result) {
    double outputs = result.of().outputs();
    return Csv.row(
        Csv.cells(result.of()),
        result.ms(FFT),
        result.ms(SHARED),
        Csv.round(result.speedup().value(), RATIO_DIGITS),
        result.get(FFT, row -> row.point().convLength()),
        result.get(SHARED, row -> row.point().convLength()),
        Csv.round(result.speedup().error(), DIGITS_TO_READ),
        Csv.round(outputs * 1e3 / result.ms(FFT), RATIO_DIGITS),
        Csv.round(outputs * 1e3 / result.ms(SHARED), RATIO_DIGITS),
        result.get(FFT, Measurement::limitShare),
        result.get(SHARED, Measurement::limitShare),
        result.device());
  }

  private void crossovers() throws IOException {
    CaseTable table =
        new CaseTable(
            List.of(
                "variant",
                "precision",
                "signal_length",
                "filter_count",
                "crossover_filter_length",
                "first_fft_win",
                "last_shared_win",
                "longest_compared",
                "device"));
    for (Results results : devices) {
      for (Crossover crossover : Crossover.all(results.cases(), SHARED, FFT).toList()) {
        Case of = crossover.longest();
        table.add(
            of,
            List.of(
                of.variant(),
                of.precision(),
                of.signalLength(),
                of.filterCount(),
                crossover.from(),
                crossover.firstLoss(),
                crossover.lastWin(),
                of.filterLength(),
                results.device()));
      }
    }
    table.write(out.resolve(CROSSOVER));
  }

  private void convLengths() throws IOException {
    CaseTable table =
        new CaseTable(
            List.of(
                "variant",
                "precision",
                "filter_length",
                "method",
                "conv_length",
                "cases",
                "wins",
                "slowdown",
                "device"));
    for (Results results : devices) {
      results.byKindAndChannels().values().stream()
          .flatMap(kind -> CaseResult.by(Dimension.FILTER_LENGTH, kind).values().stream())
          .forEach(sameTaps -> results.methods().forEach(m -> convLength(sameTaps, m, table)));
    }
    table.write(out.resolve(CONV_LENGTH));
  }

  private static void convLength(List<CaseResult> sameTaps, MethodName method, CaseTable table) {
    Case of = sameTaps.get(0).of();
    ConvLength.best(sameTaps, method)
        .ifPresent(
            best ->
                table.add(
                    of,
                    List.of(
                        of.variant(),
                        of.precision(),
                        of.filterLength(),
                        method,
                        best.length(),
                        best.cases(),
                        best.wins(),
                        Csv.round(best.slowdown(), RATIO_DIGITS),
                        sameTaps.get(0).device())));
  }

  private static void writeWide(Results results, Path folder) throws IOException {
    for (Map.Entry<String, List<CaseResult>> kind : results.byKindAndChannels().entrySet()) {
      for (List<CaseResult> cases :
          CaseResult.by(Dimension.SIGNAL_LENGTH, kind.getValue()).values()) {
        List<Integer> counts = Dimension.FILTER_COUNT.values(cases);
        List<Object> header = new ArrayList<>(List.of("filter_length"));
        counts.forEach(count -> header.add("filters_" + count));
        String stem = "speedup-" + kind.getKey() + "-" + cases.get(0).of().signalLength();
        Csv.write(
            folder.resolve(results.fileName(stem, ".csv")),
            Csv.row(header, "device"),
            CaseResult.by(Dimension.FILTER_LENGTH, cases).values().stream()
                .map(sameTaps -> Csv.row(wideRow(sameTaps, counts), results.device())));
      }
    }
  }

  private static List<Object> wideRow(List<CaseResult> sameTaps, List<Integer> counts) {
    Map<Integer, List<CaseResult>> byCount = CaseResult.by(Dimension.FILTER_COUNT, sameTaps);
    List<Object> row = new ArrayList<>(List.of(sameTaps.get(0).of().filterLength()));
    for (int count : counts) {
      List<CaseResult> found = byCount.get(count);
      row.add(
          found == null ? Double.NaN : Csv.round(found.get(0).speedup().value(), DIGITS_TO_READ));
    }
    return row;
  }
}
