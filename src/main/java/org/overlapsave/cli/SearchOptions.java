package org.overlapsave.cli;

import org.jspecify.annotations.Nullable;
import org.overlapsave.BankBuilder;
import org.overlapsave.Search;
import org.overlapsave.io.HitWriter;
import org.overlapsave.io.JobInputs;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Post;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code detect} that say what a hit is. */
final class SearchOptions {
  @Option(
      names = "--threshold",
      paramLabel = "X",
      split = ",",
      description =
          "Keep the samples whose statistic is at or above X. A list has one for each filter, or for each count of --harmonics.")
  private double @Nullable [] thresholds;

  @Option(
      names = "--harmonics",
      paramLabel = "H",
      split = ",",
      description =
          "Search the sums of H harmonics of the power, for each H from 1 to 32 in a list.")
  private int @Nullable [] harmonics;

  @Option(
      names = "--peaks",
      paramLabel = "WIDTH",
      description = "Keep a hit only if it is its row's largest within WIDTH samples each way.")
  private @Nullable Integer peaks;

  @Option(
      names = "--across",
      paramLabel = "N|all",
      converter = Across.class,
      description = "A peak must also be the largest hit in N rows on either side, or in all.")
  private int across;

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

  @Option(
      names = "--no-screen",
      description = "Do not screen in half precision first. The hits are the same either way.")
  private boolean noScreen;

  /** Reads a number of rows, or {@code all}. */
  static final class Across implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      try {
        return text.equalsIgnoreCase("all") ? Integer.MAX_VALUE : Integer.parseInt(text);
      } catch (NumberFormatException e) {
        throw new TypeConversionException("'" + text + "' is neither a number of rows nor all");
      }
    }
  }

  Search search() {
    if (thresholds == null && top == null && peaks == null) {
      throw new InputException("say what a hit is: give --threshold, --top or --peaks");
    }
    if (statistic == Post.DERIVATIVE) {
      throw new InputException("--statistic is power, magnitude or value");
    }
    Search search = thresholds == null ? Search.all() : Search.atLeast(thresholds);
    search = harmonics == null ? search : search.harmonics(harmonics);
    search = search.peaks(peaks == null ? 0 : peaks).across(across);
    search = withValue ? search.withValue() : search;
    return top == null ? search : search.top(top);
  }

  BankBuilder configure(BankBuilder builder, BankOptions bank) {
    return builder.post(statistic(bank)).screen(!noScreen);
  }

  HitWriter.HitColumns columns(BankOptions bank, JobInputs inputs) {
    return new HitWriter.HitColumns(
        inputs.signal().channels() > 1,
        harmonics != null,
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
