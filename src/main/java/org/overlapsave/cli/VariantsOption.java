package org.overlapsave.cli;

import java.util.List;
import org.overlapsave.sweep.Variant;
import picocli.CommandLine.Option;

/** The {@code --variant} option of the commands that take every variant unless told otherwise. */
final class VariantsOption {
  @Option(
      names = "--variant",
      split = ",",
      paramLabel = "NAME",
      description = "c2c, r2r, c2c-pp, r2r-pp. Default: all.")
  List<Variant> list = List.of(Variant.values());
}
