package org.overlapsave.bench;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Locks between the processes that share a run's folder. The system frees them when their holder
 * dies. They are on files of their own, since closing any reader of a file drops its POSIX locks.
 */
final class Locks {
  private Locks() {}

  /** Waits for the right to read the folder's records and add one. */
  static Closeable onFolder(Path folder) throws IOException {
    return take(folder.resolve(".lock"), true).orElseThrow();
  }

  /** {@return the right to append to the file, unless another process has it} */
  static Optional<Closeable> tryOn(Path file) throws IOException {
    return take(file.resolveSibling("." + file.getFileName() + ".lock"), false);
  }

  private static Optional<Closeable> take(Path file, boolean wait) throws IOException {
    FileChannel channel = FileChannel.open(file, CREATE, WRITE);
    try {
      if ((wait ? channel.lock() : channel.tryLock()) != null) {
        return Optional.of(channel);
      }
    } catch (IOException | OverlappingFileLockException e) {
      channel.close();
      throw new IOException("cannot lock " + file + ": " + e, e);
    }
    channel.close();
    return Optional.empty();
  }
}
