package org.overlapsave.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.table.WholeFile;

/** Where files may be written. */
public final class Places {
  private Places() {}

  /** Refuses an output that is one of the other files, by any name or link. */
  public static void requireApart(Path output, Path... others) throws IOException {
    if (output.equals(WholeFile.STANDARD)
        || (Files.exists(output) && !Files.isRegularFile(output))) {
      return;
    }
    for (Path other : others) {
      boolean exist = Files.exists(output) && Files.exists(other);
      if (exist
          ? Files.isSameFile(output, other)
          : WholeFile.destination(output).equals(WholeFile.destination(other))) {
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
    if (output != null) {
      Path target = WholeFile.destination(output);
      boolean ordinary =
          Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS) || Files.notExists(target);
      if (ordinary && Files.isWritable(target.resolveSibling(""))) {
        return target.resolveSibling("");
      }
    }
    return Files.isWritable(here) ? here : Path.of(System.getProperty("java.io.tmpdir"));
  }

  /** Some file systems report no size at all. */
  static boolean hasRoom(Path folder, double bytes) {
    return folder.toFile().getTotalSpace() == 0 || bytes <= folder.toFile().getUsableSpace();
  }

  /** Refuses a file that its disk cannot hold. */
  static void requireRoom(String name, Path folder, double bytes) {
    if (!hasRoom(folder, bytes)) {
      throw new InputException(
          "%s needs at least %.0f bytes, but %s has %d free",
          name, bytes, folder, folder.toFile().getUsableSpace());
    }
  }
}
