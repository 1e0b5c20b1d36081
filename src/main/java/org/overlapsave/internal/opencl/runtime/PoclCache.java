package org.overlapsave.internal.opencl.runtime;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/**
 * Gives PoCL a kernel cache that it can rely on.
 *
 * <p>NVIDIA's driver checks its cache and rebuilds what is damaged. PoCL ends the process on a
 * damaged file or a failed write, and shows no device if it cannot write at all. So it never sees
 * the user's cache. It works in the process's {@link DriverFolder}, and just before a build it gets
 * what earlier runs made of that program, as a {@link SavedBuild}. A run thus reads only the builds
 * that it uses, and a cache that is full or over its quota costs nothing but time.
 */
public final class PoclCache {
  private static final String VARIABLE = "POCL_CACHE_DIR";
  private static volatile @Nullable PoclCache installed;

  private final DriverFolder own;

  /** Where PoCL writes: the folder above, unless the user has named one that has room. */
  private final Path work;

  private final Map<String, SavedBuild> byText = new HashMap<>();
  private final Map<cl_program, SavedBuild> byProgram = new HashMap<>();
  private int busy;

  private PoclCache(DriverFolder own, @Nullable String named) {
    this.own = own;
    boolean usable =
        named != null && DriverFolder.hasRoom(Path.of(named), DriverFolder.BUILD_BYTES);
    this.work = usable ? Path.of(named) : own.path;
  }

  /** Starts the drivers. PoCL reads the variable then, so it is set for that time alone. */
  static void startWith(DriverFolder folder, Runnable start) {
    String named = Environment.get(VARIABLE);
    PoclCache cache = new PoclCache(folder, named);
    installed = cache;
    Environment.set(VARIABLE, cache.work.toString());
    try {
      start.run();
    } finally {
      Environment.set(VARIABLE, named);
    }
  }

  /** {@return the cache, if the device is one of PoCL's} */
  static @Nullable PoclCache of(Hardware hardware) {
    return hardware.info().driver().startsWith("Portable Computing Language") ? installed : null;
  }

  /**
   * Builds a program. Builds take turns, so a folder that appears meanwhile is this program's.
   *
   * @param text all that the program is made from
   */
  <T> T build(cl_program program, String text, Supplier<T> build) {
    begin();
    try {
      checkRoom();
      if (!work.equals(own.path)) {
        return build.get();
      }
      SavedBuild saved = unpacked(program, Sources.hash(text));
      Set<Path> before = programFolders();
      T result = build.get();
      Set<Path> made = programFolders();
      made.removeAll(before);
      synchronized (this) {
        made.forEach(saved::builtIn);
      }
      return result;
    } finally {
      end();
    }
  }

  private synchronized SavedBuild unpacked(cl_program program, String key) {
    SavedBuild saved = byText.get(key);
    if (saved == null) {
      saved = new SavedBuild(Folders.cache().resolve("pocl-builds").resolve(key + ".zip"), work);
      saved.unpack();
      byText.put(key, saved);
    }
    byProgram.put(program, saved);
    return saved;
  }

  private Set<Path> programFolders() {
    Set<Path> found = new HashSet<>();
    for (File top : folders(work.toFile())) {
      for (File folder : folders(top)) {
        found.add(folder.toPath());
      }
    }
    return found;
  }

  private static File[] folders(File parent) {
    return Objects.requireNonNullElse(parent.listFiles(File::isDirectory), new File[0]);
  }

  /** Must come before PoCL compiles, which it does at a build and again at a first launch. */
  void checkRoom() {
    if (!DriverFolder.hasRoom(work, DriverFolder.BUILD_BYTES)) {
      throw DriverFolder.full(List.of(work));
    }
  }

  /** Says that PoCL may write from now until {@link #end}. */
  synchronized void begin() {
    busy++;
  }

  synchronized void end() {
    busy--;
  }

  synchronized void save(cl_program program) {
    SavedBuild saved = byProgram.get(program);
    if (saved != null) {
      saved.save();
    }
  }

  /** Saves what is new, and deletes the folder unless PoCL is at work in it, as after Ctrl-C. */
  static void exit(DriverFolder folder) {
    PoclCache cache = installed;
    if (cache == null) {
      folder.delete();
      return;
    }
    synchronized (cache) {
      cache.byText.values().forEach(SavedBuild::save);
      if (cache.busy == 0) {
        folder.delete();
      }
    }
  }
}
