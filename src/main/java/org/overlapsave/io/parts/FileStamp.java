package org.overlapsave.io.parts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.overlapsave.model.InputException;
import org.overlapsave.table.WholeFile;

/**
 * What the file system says about a file. Writing to the file changes it, even if the size stays
 * and the time of modification is set back, since no program can set the inode's time of change.
 * The device's number is left out, as hosts that share a file system disagree on it.
 */
record FileStamp(Path file, long size, Instant changed, String attributes) {
  /** Longer than a tick of any file system's clock. */
  private static final Duration TICK = Duration.ofSeconds(3);

  static FileStamp of(Path file) throws IOException {
    if (!file.equals(WholeFile.STANDARD) && Files.notExists(file)) {
      throw new InputException("%s does not exist", file);
    }
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new InputException(
          "--shard needs files that every part can read, which '%s' is not", file);
    }
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    Map<String, Object> found =
        new TreeMap<>(
            Files.readAttributes(
                file, unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime"));
    Object changed = found.getOrDefault("ctime", found.get("lastModifiedTime"));
    return new FileStamp(
        file,
        (Long) Objects.requireNonNull(found.get("size")),
        ((FileTime) Objects.requireNonNull(changed)).toInstant(),
        file.toRealPath() + " " + found);
  }

  /** {@return whether any later write will show} One within the same tick would not. */
  boolean settled() {
    return changed.plus(TICK).isBefore(Instant.now());
  }

  void requireCurrent() throws IOException {
    if (!equals(of(file))) {
      throw new InputException("%s changed while it was read, so this part is not kept", file);
    }
  }
}
