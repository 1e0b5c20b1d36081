package org.overlapsave.analysis;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.host.Locks;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Variant;

/** Turns run folders and timing files into tables and a report. */
public final class Analysis {
  /**
   * What {@code analyse} can be told.
   *
   * @param variant that of timing files whose names do not say
   * @param deviceName that of all timing files
   * @param originalLabel if not null, the R script's tables are written too, with this label or, if
   *     it is empty, the device's name
   * @param baseline the method that speedups are over, or null for {@code fft}
   */
  public record AnalysisOptions(
      @Nullable Variant variant,
      @Nullable String deviceName,
      @Nullable String originalLabel,
      @Nullable String baseline) {}

  private Analysis() {}

  /**
   * Analyses the inputs into a folder, which may be one of them.
   *
   * @return the summary for a terminal, ending in a line break
   * @throws InputException if an input cannot be used; nothing is written then
   */
  public static String run(List<Path> inputs, Path out) throws IOException {
    return run(inputs, out, new AnalysisOptions(null, null, null, null));
  }

  /** The same, with options. */
  @SuppressWarnings("try")
  public static synchronized String run(List<Path> inputs, Path out, AnalysisOptions options)
      throws IOException {
    try (Closeable turn = turnIn(out)) {
      return analyse(inputs, out, options);
    }
  }

  /** Shards that end together take turns, so that the last to write has read every row. */
  private static Closeable turnIn(Path out) throws IOException {
    if (!RunFolder.measurementFiles(out).isEmpty()) {
      try {
        return Locks.waitFor(out.resolve(".analysis.lock"));
      } catch (IOException expected) {
        // Some cluster file systems have no locks. Each table is still whole.
      }
    }
    return () -> {};
  }

  private static String analyse(List<Path> paths, Path out, AnalysisOptions options)
      throws IOException {
    Dataset inputs = Dataset.read(paths, options.variant(), options.deviceName());
    inputs.refuseToReplace(out.resolve(Tables.BEST));
    inputs.refuseToReplace(out.resolve(Tables.METHODS));
    MethodName baseline =
        options.baseline() == null ? MethodName.FFT : inputs.method(options.baseline());
    try {
      Files.createDirectories(out);
    } catch (FileSystemException e) {
      String cause = Files.exists(out) ? "it is a file" : e.getReason();
      throw new InputException(
          "cannot make the folder %s: %s", out, cause == null ? "permission denied" : cause);
    }
    List<Results> devices = Results.of(inputs.rows(), baseline);
    Tables.write(devices, out);
    JmhJson.write(inputs, devices, out);
    if (options.originalLabel() != null) {
      for (Results results : devices) {
        OriginalTables.write(inputs, results, options.originalLabel(), out);
      }
    }
    List<String> notes = new ArrayList<>(inputs.notes());
    Report.write(inputs, devices, out, notes);
    return new Summary(devices).text(inputs, notes, out);
  }
}
