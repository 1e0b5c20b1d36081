package org.overlapsave.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.io.Format;
import org.overlapsave.io.JobInputs;
import org.overlapsave.io.Meter;
import org.overlapsave.io.parts.PartRun;
import picocli.CommandLine.Model.CommandSpec;

/** What on the command line of {@code detect --shard} says which search a part is of. */
record PartInputs(CommandSpec command, InputOptions input, @Nullable Path postFile) {
  /** Every other option counts, so that a new one cannot be forgotten. Files count by content. */
  private static final Set<String> FREE =
      Set.of("--shard", "--out", "--device", "--verbose", "--post-file");

  List<Path> named() {
    return Stream.of(input.signal, input.filters, postFile).filter(Objects::nonNull).toList();
  }

  void describe(PartRun run, JobInputs inputs, Meter meter) throws IOException {
    run.describe(OptionValues.of(command, FREE), inputs.precision());
    List<Path> files = inputs.files();
    int split = input.signal(null, null).files().size();
    Format signal = Format.of(input.signal, input.signalFormat, "--signal-format");
    Format filters = Format.of(input.filters, input.filterFormat, "--filter-format");
    run.identify("SIGNAL", signal.label(), files.subList(0, split), meter);
    run.identify("FILTERS", filters.label(), files.subList(split, files.size()), meter);
    if (postFile != null) {
      run.identify("--post-file", "cl", List.of(postFile), meter);
    }
  }
}
