package org.overlapsave.table;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.overlapsave.internal.host.Locks;

/**
 * The hidden files that become outputs. Their writers hold a lock on them, so one that nobody holds
 * was left by a killed process, and the next to write in its folder removes it.
 */
final class Drafts {
  private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();
  private static final Set<Path> CLEARED_FOLDERS = ConcurrentHashMap.newKeySet();
  private static final String OF_THIS_HOST = ".ols-" + Integer.toHexString(host().hashCode()) + "_";

  private static final Duration TIME_TO_LOCK = Duration.ofMillis(250);

  /** Some network file systems show a lock only on the host that holds it. */
  private static final Duration OTHER_HOSTS_GRACE = Duration.ofDays(1);

  static {
    try {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> UNFINISHED.forEach(file -> file.toFile().delete())));
    } catch (IllegalStateException expected) {
      // The JVM is stopping already, and the caller is one of the things that it waits for.
    }
  }

  private Drafts() {}

  /** {@return a new name in the folder} */
  static Path name(Path folder) {
    long unique = ThreadLocalRandom.current().nextLong() ^ System.nanoTime();
    return folder.resolve(OF_THIS_HOST + Long.toHexString(unique) + ".tmp");
  }

  /** Creates a draft, which is held until the channel is closed. */
  static FileChannel open(Path draft) throws IOException {
    if (CLEARED_FOLDERS.add(draft.resolveSibling(""))) {
      clearAbandoned(draft.resolveSibling(""));
    }
    UNFINISHED.add(draft);
    FileChannel channel = FileChannel.open(draft, CREATE_NEW, READ, WRITE);
    Locks.hold(draft, channel);
    return channel;
  }

  static void discard(Path draft) throws IOException {
    Files.deleteIfExists(draft);
    UNFINISHED.remove(draft);
  }

  private static void clearAbandoned(Path folder) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        if (name.startsWith(".ols-") && name.endsWith(".tmp") && Files.isRegularFile(file)) {
          Instant written = Instant.ofEpochMilli(file.toFile().lastModified());
          Duration grace = name.startsWith(OF_THIS_HOST) ? TIME_TO_LOCK : OTHER_HOSTS_GRACE;
          if (written.plus(grace).isBefore(Instant.now()) && !Locks.isHeld(file)) {
            file.toFile().delete();
          }
        }
      }
    } catch (IOException | DirectoryIteratorException expected) {
      // A folder that cannot be listed can still be written to.
    }
  }

  /** Java's own way to the name asks a name server, which can take seconds. */
  private static String host() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname"));
    } catch (IOException e) {
      return System.getenv().getOrDefault("COMPUTERNAME", "");
    }
  }
}
