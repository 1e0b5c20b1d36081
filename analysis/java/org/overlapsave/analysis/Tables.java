package org.overlapsave.analysis;

import static org.overlapsave.model.Method.FFT;
import static org.overlapsave.model.Method.SHARED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.overlapsave.model.Method;
import org.overlapsave.sweep.Case;

/** Writes the CSV tables of an analysis. */
final class Tables {
  static final String BEST = "best.csv";
  static final String SPEEDUP = "speedup.csv";
  static final String CROSSOVER = "crossover.csv";
  static final String CONV_LENGTH = "conv_length.csv";
  static final String WIDE = "tables";

  private static final int RATIO_DIGITS = 6;
  private static final int DIGITS_TO_READ = 3;

  private Tables() {}

  static void write(List<Results> devices, Path out) throws IOException {
    List<CaseResult> cases = devices.stream().flatMap(each -> each.cases().stream()).toList();
    List<List<CaseResult>> kinds =
        devices.stream().flatMap(each -> each.byKind().values().stream()).toList();
    Csv.write(
        out.resolve(BEST),
        Measurement.COLUMNS,
        cases.stream()
            .flatMap(result -> Stream.of(result.shared(), result.fft()))
            .filter(Objects::nonNull)
            .map(Measurement::cells));
    Csv.write(
        out.resolve(SPEEDUP),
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
            "device"),
        cases.stream().map(Tables::speedup));
    Csv.write(
        out.resolve(CROSSOVER),
        List.of(
            "variant",
            "precision",
            "signal_length",
            "filter_count",
            "crossover_filter_length",
            "first_fft_win",
            "last_shared_win",
            "longest_compared",
            "device"),
        kinds.stream().flatMap(Tables::crossovers));
    Csv.write(
        out.resolve(CONV_LENGTH),
        List.of(
            "variant",
            "precision",
            "filter_length",
            "method",
            "conv_length",
            "cases",
            "wins",
            "slowdown",
            "device"),
        kinds.stream()
            .flatMap(kind -> CaseResult.by(Dimension.FILTER_LENGTH, kind).values().stream())
            .flatMap(sameTaps -> Stream.of(Method.values()).flatMap(m -> convLength(sameTaps, m))));
    for (Results results : devices) {
      writeWide(results, Files.createDirectories(out.resolve(WIDE)));
    }
  }

  private static List<Object> speedup(CaseResult result) {
    double outputs = (double) result.of().signalLength() * result.of().filterCount();
    return Csv.row(
        Csv.cells(result.of()),
        result.ms(FFT),
        result.ms(SHARED),
        Csv.round(result.speedup(), RATIO_DIGITS),
        result.get(FFT, row -> row.point().convLength()),
        result.get(SHARED, row -> row.point().convLength()),
        Csv.round(result.speedupError(), DIGITS_TO_READ),
        Csv.round(outputs * 1e3 / result.ms(FFT), RATIO_DIGITS),
        Csv.round(outputs * 1e3 / result.ms(SHARED), RATIO_DIGITS),
        result.get(FFT, Measurement::limitShare),
        result.get(SHARED, Measurement::limitShare),
        result.device());
  }

  private static Stream<List<Object>> crossovers(List<CaseResult> kind) {
    return Crossover.all(kind)
        .map(
            crossover -> {
              Case of = crossover.longest();
              return List.of(
                  of.variant(),
                  of.precision(),
                  of.signalLength(),
                  of.filterCount(),
                  crossover.from(),
                  crossover.firstFftWin(),
                  crossover.lastSharedWin(),
                  of.filterLength(),
                  kind.get(0).device());
            });
  }

  private static Stream<List<Object>> convLength(List<CaseResult> sameTaps, Method method) {
    Case of = sameTaps.get(0).of();
    return ConvLength.best(sameTaps, method).stream()
        .map(
            best ->
                List.of(
                    of.variant(),
                    of.precision(),
                    of.filterLength(),
                    method,
                    best.length(),
                    best.cases(),
                    best.wins(),
                    Csv.round(best.slowdown(), RATIO_DIGITS),
                    sameTaps.get(0).device()));
  }

  private static void writeWide(Results results, Path folder) throws IOException {
    for (Map.Entry<String, List<CaseResult>> kind : results.byKind().entrySet()) {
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
      row.add(found == null ? Double.NaN : Csv.round(found.get(0).speedup(), DIGITS_TO_READ));
    }
    return row;
  }
}
