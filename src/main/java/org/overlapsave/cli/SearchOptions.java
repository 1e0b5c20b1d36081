package org.overlapsave.cli;

import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.Search;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Post;
import picocli.CommandLine.Option;

/** The options of {@code detect} that say what a hit is. */
final class SearchOptions {
  @Option(
      names = "--threshold",
      paramLabel = "X",
      split = ",",
      description =
          "Keep the samples whose statistic is at or above X. A list has one for each filter.")
  private double @Nullable [] thresholds;

  @Option(
      names = "--peaks",
      paramLabel = "WIDTH",
      description = "Keep a hit only if it is its row's largest within WIDTH samples each way.")
  private @Nullable Integer peaks;

  @Option(
      names = "--top",
      paramLabel = "K",
      converter = Count.class,
      description = "Keep the K largest hits of all filters. It needs no threshold.")
  private @Nullable Integer top;

  @Option(
      names = "--statistic",
      paramLabel = "NAME",
      description = "power (the default), magnitude, or value for real output.")
  private Post statistic = Post.POWER;

  Search search() {
    if (thresholds == null && top == null && peaks == null) {
      throw new InputException("say what a hit is: give --threshold, --top or --peaks");
    }
    if (statistic == Post.DERIVATIVE) {
      throw new InputException("--statistic is power, magnitude or value");
    }
    Search search = thresholds == null ? Search.all() : Search.atLeast(thresholds);
    search = peaks == null ? search : search.peaks(peaks);
    return top == null ? search : search.top(top);
  }

  Post statistic() {
    return statistic;
  }

  BankBuilder configure(BankBuilder builder) {
    return builder.post(statistic);
  }
}
