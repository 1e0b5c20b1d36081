package org.overlapsave.cli;

import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.Search;
import org.overlapsave.io.HitWriter;
import org.overlapsave.io.JobInputs;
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
  private @Nullable Post statistic;

  @Option(names = "--with-value", description = "Add the convolved sample to each hit, as re,im.")
  private boolean withValue;

  Search search() {
    if (thresholds == null && top == null && peaks == null) {
      throw new InputException("say what a hit is: give --threshold, --top or --peaks");
    }
    if (statistic == Post.DERIVATIVE) {
      throw new InputException("--statistic is power, magnitude or value");
    }
    Search search = thresholds == null ? Search.all() : Search.atLeast(thresholds);
    search = peaks == null ? search : search.peaks(peaks);
    search = withValue ? search.withValue() : search;
    return top == null ? search : search.top(top);
  }

  BankBuilder configure(BankBuilder builder, BankOptions bank) {
    return builder.post(statistic(bank));
  }

  HitWriter.HitColumns columns(BankOptions bank, JobInputs inputs) {
    return new HitWriter.HitColumns(
        inputs.signal().channels() > 1,
        bank.shifted(),
        statistic(bank),
        withValue,
        inputs.precision());
  }

  /** With a step of the user's, its result is the statistic. */
  private Post statistic(BankOptions bank) {
    if (bank.postFile == null) {
      return statistic == null ? Post.POWER : statistic;
    }
    if (statistic != null && statistic != Post.VALUE) {
      throw new InputException("--statistic and --post-file both say what is compared; give one");
    }
    return Post.VALUE;
  }
}
