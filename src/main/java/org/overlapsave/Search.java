package org.overlapsave;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.internal.search.Neighbourhood;
import org.overlapsave.internal.search.Query;
import org.overlapsave.internal.search.Share;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;

/**
 * Says which output samples are hits: those that reach a threshold, of those the peaks, and of
 * those the K largest. A search never changes; its methods return a new one.
 *
 * <pre>{@code
 * Search.atLeast(64).peaks(100).acrossAll().withValue()
 * Search.all().top(10)
 * Search.atLeast(25, 28, 33, 42).harmonics(1, 2, 4, 8)
 * }</pre>
 */
public final class Search {
  private final double[] thresholds;

  // These are set only on a fresh copy, before it is handed out.
  private volatile List<Integer> harmonics = List.of();
  private volatile int width;
  private volatile int across;
  private volatile int top;
  private volatile boolean withValue;
  private volatile Share share = Share.WHOLE;

  private Search(double[] thresholds) {
    this.thresholds = thresholds;
  }

  private Search with(Consumer<Search> change) {
    Search copy = new Search(thresholds);
    copy.harmonics = harmonics;
    copy.width = width;
    copy.across = across;
    copy.top = top;
    copy.withValue = withValue;
    copy.share = share;
    change.accept(copy);
    if (copy.withValue && !copy.harmonics.isEmpty()) {
      throw new InputException(
          "harmonics and with-value do not go together: a sum of powers has no one convolved"
              + " sample");
    }
    return copy;
  }

  /** {@return a search with no threshold, to be narrowed by {@link #top} or {@link #peaks}} */
  public static Search all() {
    return atLeast(Double.NEGATIVE_INFINITY);
  }

  /**
   * {@return a search for samples at or above a threshold: one for all, or one for each filter}
   * With {@link #harmonics} there is one for each count.
   */
  public static Search atLeast(double... thresholds) {
    if (Arrays.stream(thresholds).anyMatch(Double::isNaN)) {
      throw new InputException("a threshold must be a number, not NaN");
    }
    return new Search(thresholds.clone());
  }

  /**
   * {@return a search of the sums of this many harmonics of the power} With F filters, F odd and c
   * = (F - 1) / 2, the sum of H harmonics at filter f and sample n is that of the power at filter c
   * + (f - c) · k / H and sample n · k / H, for k from 1 to H, with halves rounded up. Each count
   * is a search of its own, with its own threshold, peaks and top. Streams refuse it.
   */
  public Search harmonics(int... counts) {
    List<Integer> given = IntStream.of(counts).boxed().toList();
    if (given.isEmpty()
        || given.stream().anyMatch(count -> count < 1 || count > Harmonics.MOST)
        || Set.copyOf(given).size() < given.size()) {
      throw new InputException(
          "harmonics needs counts from 1 to %d, each once, not %s", Harmonics.MOST, given);
    }
    boolean none = thresholds.length == 1 && thresholds[0] == Double.NEGATIVE_INFINITY;
    if (thresholds.length != counts.length && !none) {
      throw new InputException(
          "harmonics %s need a threshold for each count, which is %d, not %d",
          given, counts.length, thresholds.length);
    }
    return with(copy -> copy.harmonics = given);
  }

  /**
   * {@return a search that keeps a hit only if it is the largest within {@code width} samples on
   * either side in its row} The earlier wins a tie.
   */
  public Search peaks(int width) {
    if (width < 0) {
      throw new InputException("the width of a peak must be 0 or more, not %d", width);
    }
    return with(copy -> copy.width = width);
  }

  /**
   * {@return a search whose peaks must also be the largest hits in this many rows on either side}
   * The rows are those of the hit's own channel. The lower row wins a tie, then the earlier sample.
   * Without {@link #peaks}, only hits at the same sample compete.
   */
  public Search across(int rows) {
    if (rows < 0) {
      throw new InputException("across must be 0 or more rows, not %d", rows);
    }
    return with(copy -> copy.across = rows);
  }

  /** {@return as {@link #across}, with all the rows of a channel} */
  public Search acrossAll() {
    return across(Integer.MAX_VALUE);
  }

  /**
   * {@return a search that keeps the {@code count} largest hits of all rows} The lower row wins a
   * tie, then the earlier sample.
   */
  public Search top(int count) {
    if (count < 1) {
      throw new InputException("top must keep at least 1 hit, not %d", count);
    }
    return with(copy -> copy.top = count);
  }

  /** {@return a search whose hits also carry their convolved sample, and so its phase} */
  public Search withValue() {
    return with(copy -> copy.withValue = true);
  }

  /**
   * {@return part {@code index} of this search, from 0, in {@code count} parts} Give every part the
   * whole signal, of which it reads what it needs, and join their hits with {@link #merge}. A part
   * has some of the channels or, if there are fewer channels than parts, some of the samples.
   * Streams refuse it.
   */
  public Search shard(int index, int count) {
    if (index < 0 || index >= count) {
      throw new InputException(
          "shard %d of %d does not exist; the parts are numbered from 0", index, count);
    }
    return with(copy -> copy.share = new Share(index, count));
  }

  /**
   * {@return the hits of the whole search, from those of all its shards}
   *
   * @param shifts the bank's shifts in their order, if they do not rise
   */
  public List<Hit> merge(List<? extends List<Hit>> parts, double... shifts) {
    Map<Double, Double> places = new HashMap<>();
    for (int i = shifts.length - 1; i >= 0; i--) {
      places.put(shifts[i], (double) i);
    }
    Comparator<Hit> order =
        Comparator.comparingInt(Hit::channel)
            .thenComparingInt(Hit::harmonics)
            .thenComparingInt(Hit::filter)
            .thenComparingDouble(hit -> places.getOrDefault(hit.shift(), hit.shift()))
            .thenComparingLong(Hit::sample);
    Stream<Hit> all = parts.stream().flatMap(List::stream);
    if (top > 0) {
      // Subtracting from 0 gives both zeros one sign, so that they tie.
      Comparator<Hit> rank =
          Comparator.<Hit>comparingDouble(hit -> 0 - hit.value()).thenComparing(order);
      all =
          all.collect(Collectors.groupingBy(Hit::harmonics)).values().stream()
              .flatMap(hits -> hits.stream().sorted(rank).limit(top));
    }
    return all.sorted(order).toList();
  }

  void checkForStream() {
    if (!harmonics.isEmpty() || share.count() > 1) {
      throw new InputException(
          "a search with %s needs the whole signal, so it cannot take a stream or a pipe",
          harmonics.isEmpty() ? "shard" : "harmonics");
    }
  }

  Query query(Bank bank, SampleType statistic) {
    if (statistic.complex()) {
      throw new InputException(
          "complex values have no order to search by; use the power or the magnitude");
    }
    Neighbourhood peaks = new Neighbourhood(width, across, bank.rowsPerChannel());
    if (harmonics.isEmpty()) {
      return new Query(null, List.of(forEachFilter(bank)), peaks, top, withValue, share);
    }
    checkForHarmonics(bank);
    List<Integer> rising = harmonics.stream().sorted().toList();
    List<double[]> each =
        rising.stream()
            .map(count -> new double[] {thresholds[harmonics.indexOf(count) % thresholds.length]})
            .toList();
    return new Query(new Harmonics(rising), each, peaks, top, withValue, share);
  }

  private double[] forEachFilter(Bank bank) {
    if (thresholds.length != 1 && thresholds.length != bank.filters().count()) {
      throw new InputException(
          "%d thresholds for %d filters; give one, or one for each",
          thresholds.length, bank.filters().count());
    }
    return thresholds;
  }

  private static void checkForHarmonics(Bank bank) {
    Step step = bank.options().step();
    if (step.post() != Post.POWER) {
      throw new InputException(
          "harmonics are sums of the power, so the statistic cannot be %s",
          step.user() == null ? "the " + step.post().label() : "a post-file's");
    }
    if (bank.options().paired()) {
      throw new InputException(
          "harmonics and paired do not go together: a sum takes its terms from several filters");
    }
    if (bank.filters().count() > Sums.MOST_FILTERS) {
      throw new InputException(
          "harmonics take at most %d filters, not %d", Sums.MOST_FILTERS, bank.filters().count());
    }
    if (bank.filters().count() % 2 == 0) {
      throw new InputException(
          "harmonics need an odd number of filters, with the one for no drift in the middle, but"
              + " there are %d",
          bank.filters().count());
    }
  }
}
