package org.overlapsave.bench.library;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.overlapsave.FilterBank;
import org.overlapsave.Hit;
import org.overlapsave.Hits;
import org.overlapsave.Search;

/** What a benchmark's search keeps. Those that compare hits are checked against a plain search. */
enum Goal {
  THRESHOLD,
  WITH_VALUE,
  ACROSS,
  TOP,
  TOP_PEAKS,
  HARMONICS,
  HARMONICS_IN_1_GB;

  private static final int BEST = 10;
  private static final int WIDTH = 100;
  private static final long GIGABYTE = 1_000_000_000;

  FilterBank open(Problem problem) {
    return this == HARMONICS_IN_1_GB
        ? problem.builder().memoryLimit(GIGABYTE).open()
        : problem.open();
  }

  Call call(Problem problem, Function<Search, Hits> detect) {
    if (this == HARMONICS || this == HARMONICS_IN_1_GB) {
      HarmonicSearch sums = new HarmonicSearch(problem);
      return call(detect, sums.search(), sums::verify);
    }
    ThresholdSearch plain = new ThresholdSearch(problem);
    return switch (this) {
      case WITH_VALUE -> call(detect, plain.search().withValue(), plain::verify);
      case ACROSS ->
          call(
              detect, plain.search().peaks(WIDTH).acrossAll(), hits -> verify(hits, plain, detect));
      case TOP, TOP_PEAKS ->
          call(
              detect,
              Search.all().top(BEST).peaks(this == TOP ? 0 : WIDTH),
              hits -> {
                double least =
                    DoubleStream.of(hits.values()).min().orElse(Double.POSITIVE_INFINITY);
                verify(
                    hits,
                    new ThresholdSearch(problem, least * (1 - ThresholdSearch.MARGIN)),
                    detect);
                Problem.require(hits.size() == BEST, "there are " + hits.size() + " hits");
              });
      default -> call(detect, plain.search(), plain::verify);
    };
  }

  private static Call call(Function<Search, Hits> detect, Search search, Consumer<Hits> verify) {
    AtomicReference<Hits> latest = new AtomicReference<>();
    return new Call(
        () -> latest.set(detect.apply(search)),
        () -> verify.accept(Objects.requireNonNull(latest.get())));
  }

  /** Holds hits against those that brute force selects from a verified plain search. */
  private void verify(Hits hits, ThresholdSearch plain, Function<Search, Hits> detect) {
    List<Hit> all = List.copyOf(detect.apply(plain.search()));
    plain.verify(all);
    Map<List<Number>, Double> expected = new HashMap<>();
    all.stream()
        .filter(hit -> all.stream().noneMatch(other -> hides(other, hit)))
        .sorted(Comparator.comparingDouble(hit -> -hit.value()))
        .limit(this == ACROSS ? all.size() : BEST)
        .forEach(hit -> expected.put(place(hit), hit.value()));
    Problem.require(
        hits.size() == expected.size(),
        "there are " + hits.size() + " hits, not " + expected.size());
    for (Hit hit : hits) {
      double value = expected.getOrDefault(place(hit), Double.NaN);
      Problem.require(
          Math.abs(hit.value() / value - 1) < ThresholdSearch.MARGIN, hit + " is no hit");
    }
  }

  private static List<Number> place(Hit hit) {
    return List.of(hit.channel(), hit.filter(), hit.sample());
  }

  private boolean hides(Hit other, Hit hit) {
    return this != TOP
        && other.value() > hit.value()
        && other.channel() == hit.channel()
        && (this == ACROSS || other.filter() == hit.filter())
        && Math.abs(other.sample() - hit.sample()) <= WIDTH;
  }
}
