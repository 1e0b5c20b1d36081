package org.overlapsave.internal.host;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * File locks between processes. The system frees a lock when its holder dies.
 *
 * <p>Closing any channel to a file drops all of a process's POSIX locks on it. So a file that is
 * also read gets a lock file beside it, and this class never opens a file that this process holds.
 */
public final class Locks {
  private static final Map<Path, FileChannel> HELD_HERE = new HashMap<>();

  private Locks() {}

  /**
   * Waits for a lock file, which is made if need be. Threads must take turns by other means.
   *
   * @throws IOException also if the file system has no locks
   */
  public static Closeable waitFor(Path lockFile) throws IOException {
    return take(lockFile, true).orElseThrow();
  }

  /** {@return the right to write a file, through a lock file beside it, unless another has it} */
  public static synchronized Optional<Closeable> tryBeside(Path file) throws IOException {
    Path lockFile = file.resolveSibling("." + file.getFileName() + ".lock");
    return heldHere(lockFile) ? Optional.empty() : take(lockFile, false);
  }

  /**
   * Marks a file as in use for as long as the channel, which must be open for writing, is open. On
   * a file system without locks it does nothing, and {@link #isHeld} is then always true.
   */
  public static synchronized void hold(Path file, FileChannel channel) {
    try {
      remember(file, channel);
      channel.lock();
    } catch (IOException expected) {
      // Nobody can then take the file for an abandoned one.
    }
  }

  /** {@return false only if it is certain that no process, this one included, holds the file} */
  public static synchronized boolean isHeld(Path file) {
    try {
      if (heldHere(file)) {
        return true;
      }
      try (FileChannel channel = FileChannel.open(file, READ)) {
        return channel.tryLock(0, Long.MAX_VALUE, true) == null;
      }
    } catch (IOException | OverlappingFileLockException e) {
      return true;
    }
  }

  private static Optional<Closeable> take(Path file, boolean wait) throws IOException {
    FileChannel channel = FileChannel.open(file, CREATE, WRITE);
    try {
      if ((wait ? channel.lock() : channel.tryLock()) != null) {
        remember(file, channel);
        return Optional.of(channel);
      }
    } catch (IOException | OverlappingFileLockException e) {
      channel.close();
      throw new IOException("cannot lock " + file + ": " + e, e);
    }
    channel.close();
    return Optional.empty();
  }

  private static synchronized void remember(Path file, FileChannel channel) throws IOException {
    HELD_HERE.values().removeIf(held -> !held.isOpen());
    HELD_HERE.put(file.toRealPath(), channel);
  }

  private static boolean heldHere(Path file) throws IOException {
    FileChannel held = Files.exists(file) ? HELD_HERE.get(file.toRealPath()) : null;
    return held != null && held.isOpen();
  }
}
