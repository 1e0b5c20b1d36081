package org.overlapsave.internal.opencl.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where this project keeps things between runs, by the XDG Base Directory Specification. */
public final class Folders {
  private Folders() {}

  public static Path cache() {
    return under("XDG_CACHE_HOME", ".cache");
  }

  public static Path config() {
    return under("XDG_CONFIG_HOME", ".config");
  }

  /** Writes a file of the cache. Where that fails, each process works its content out again. */
  public static void remember(Path file, String content) {
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.writeString(file, content);
    } catch (IOException e) {
      return;
    }
  }

  private static Path under(String variable, String inHome) {
    Path named = Path.of(System.getenv().getOrDefault(variable, ""));
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return (named.isAbsolute() ? named : Path.of(home, inHome)).resolve("overlap-save");
  }
}
