package org.overlapsave.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;

/**
 * A file that appears whole or not at all. It is written under a hidden name beside its target, and
 * takes the target's name at {@link #commit}. Closing it before that, Ctrl-C and SIGTERM remove it.
 */
public final class WholeFile implements Closeable {
  private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

  static {
    try {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> UNFINISHED.forEach(file -> file.toFile().delete())));
    } catch (IllegalStateException expected) {
      // The JVM is stopping already, and the caller is one of the things that it waits for.
    }
  }

  private final Path target;
  private final @Nullable Path draft;
  private final FileChannel channel;

  private WholeFile(Path target, @Nullable Path draft, FileChannel channel) {
    this.target = target;
    this.draft = draft;
    this.channel = channel;
  }

  /**
   * Starts a file. One that it replaces passes on its permissions, a link is followed, and a device
   * or pipe such as /dev/null is written directly.
   *
   * @throws InputException if nothing can be written there
   */
  public static WholeFile create(Path file) throws IOException {
    boolean exists = Files.exists(file);
    if (Files.isDirectory(file)) {
      throw new InputException("cannot write %s: it is a folder", file);
    }
    if (exists && !Files.isRegularFile(file)) {
      return new WholeFile(file, null, FileChannel.open(file, WRITE));
    }
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path folder = target.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      throw new InputException("cannot write %s: there is no folder %s", file, folder);
    }
    if (!Files.isWritable(folder) || (exists && !Files.isWritable(target))) {
      throw new InputException("cannot write %s: permission denied", file);
    }
    Path draft = folder.resolve(".ols-" + UUID.randomUUID() + ".tmp");
    UNFINISHED.add(draft);
    WholeFile whole =
        new WholeFile(target, draft, FileChannel.open(draft, CREATE_NEW, READ, WRITE));
    PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    try {
      if (exists && old != null) {
        Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
      }
    } catch (IOException expected) {
      // Some file systems have no permissions to set.
    }
    return whole;
  }

  /** Writes a text file in UTF-8. */
  public static void write(Path file, String text) throws IOException {
    try (WholeFile whole = create(file)) {
      ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(UTF_8));
      try {
        while (bytes.hasRemaining()) {
          whole.channel.write(bytes);
        }
        whole.commit();
      } catch (IOException e) {
        throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
      }
    }
  }

  /** {@return where the content goes, in order or at any position} */
  public FileChannel channel() {
    return channel;
  }

  /** Closes the channel and gives the file its name. Flush any buffer around the channel first. */
  public void commit() throws IOException {
    channel.close();
    if (draft != null) {
      Files.move(draft, target, ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      if (draft != null) {
        Files.deleteIfExists(draft);
        UNFINISHED.remove(draft);
      }
    }
  }
}
