package org.overlapsave.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;

/** Where files may be written. */
public final class Places {
  private Places() {}

  /** Refuses an output that is one of the other files, by any name or link. */
  public static void requireApart(Path output, Path... others) throws IOException {
    for (Path other : others) {
      boolean exist = Files.exists(output) && Files.exists(other);
      if (exist ? Files.isSameFile(output, other) : resolved(output).equals(resolved(other))) {
        throw new InputException(
            "writing %s would replace %s, which this command needs; choose another name",
            output, other);
      }
    }
  }

  /**
   * {@return the folder for spools: the output's, else the working one, else the temporary one}
   * That comes last because on a cluster it is often small, or in memory.
   */
  public static Path scratch(@Nullable Path output) throws IOException {
    Path here = Path.of("").toAbsolutePath();
    if (output != null && (Files.isRegularFile(output) || !Files.exists(output))) {
      Path beside = resolved(output).resolveSibling("");
      if (Files.isWritable(beside)) {
        return beside;
      }
    }
    return Files.isWritable(here) ? here : Path.of(System.getProperty("java.io.tmpdir"));
  }

  /** Refuses an output that its disk cannot hold. Some file systems report no size at all. */
  static void requireRoom(Path output, Path folder, double bytes) {
    long free = folder.toFile().getUsableSpace();
    if (folder.toFile().getTotalSpace() > 0 && bytes > free) {
      throw new InputException(
          "%s needs at least %.0f bytes, but %s has %d free", output, bytes, folder, free);
    }
  }

  private static Path resolved(Path file) throws IOException {
    if (Files.isRegularFile(file)) {
      return file.toRealPath();
    }
    Path absolute = file.toAbsolutePath();
    Path folder = absolute.getParent();
    return folder != null && Files.exists(folder)
        ? folder.toRealPath().resolve(absolute.getFileName())
        : absolute;
  }
}
