package org.overlapsave.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --device} option of every command that computes. */
final class DeviceOption {
  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description = "An index or part of a name from 'ols devices', or gpu, cpu (OpenCL) or jvm.")
  @Nullable String selector;
}
