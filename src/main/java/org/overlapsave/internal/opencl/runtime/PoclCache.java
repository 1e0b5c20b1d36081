package org.overlapsave.internal.opencl.runtime;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * Gives PoCL a kernel cache that it can rely on.
 *
 * <p>NVIDIA's driver checks its cache and rebuilds what is damaged. PoCL aborts the process on a
 * damaged file, and shows no device if it cannot write. So unless the user names a cache, PoCL gets
 * one of ours, where each file has a checksum beside it, or a temporary one.
 */
public final class PoclCache {
  private static final String VARIABLE = "POCL_CACHE_DIR";
  private static final String SEAL = ".crc";

  private PoclCache() {}

  /** Must come before the first OpenCL call. */
  public static void install() {
    if (System.getenv(VARIABLE) != null) {
      return;
    }
    Path kept = Folders.cache().resolve("pocl");
    File folder = kept.toFile();
    if ((folder.mkdirs() || folder.isDirectory()) && folder.canWrite()) {
      mend(kept);
      use(kept, () -> mend(kept));
      return;
    }
    try {
      Path temporary = Files.createTempDirectory("overlap-save-pocl");
      use(temporary, () -> delete(temporary));
    } catch (IOException e) {
      return; // Nothing is writable. PoCL will show no device, and the others need no cache.
    }
  }

  private static void use(Path folder, Runnable atExit) {
    Environment.set(VARIABLE, folder.toString());
    Runtime.getRuntime().addShutdownHook(new Thread(atExit));
  }

  /** Seals new files, which PoCL moves into place whole, and deletes those that have changed. */
  public static void mend(Path cache) {
    for (Path file : tree(cache)) {
      String name = file.getFileName().toString();
      if (cache.relativize(file).getNameCount() > 2
          && (name.endsWith(".bc") || name.endsWith(".so"))) {
        check(file, file.resolveSibling(name + SEAL));
      }
    }
  }

  private static void check(Path file, Path seal) {
    try {
      CRC32C crc = new CRC32C();
      crc.update(Files.readAllBytes(file));
      byte[] sum = Long.toHexString(crc.getValue()).getBytes(StandardCharsets.US_ASCII);
      if (!Files.exists(seal)) {
        Path fresh = Files.write(Files.createTempFile(file.getParent(), "seal", ""), sum);
        Files.move(fresh, seal, StandardCopyOption.ATOMIC_MOVE);
      } else if (!Arrays.equals(sum, Files.readAllBytes(seal))) {
        Files.delete(file);
        Files.delete(seal);
      }
    } catch (IOException e) {
      return; // Another process is mending the same file, or the disk is full.
    }
  }

  private static void delete(Path folder) {
    tree(folder).stream().sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
  }

  /** Unlike {@link Files#walk}, this is not upset by files that other processes remove. */
  private static List<Path> tree(Path top) {
    File[] children = top.toFile().listFiles();
    Stream<Path> below =
        children == null
            ? Stream.empty()
            : Arrays.stream(children).flatMap(child -> tree(child.toPath()).stream());
    return Stream.concat(Stream.of(top), below).toList();
  }
}
