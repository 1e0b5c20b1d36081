package org.overlapsave.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;

/**
 * A file that appears whole or not at all. It is written under a hidden name beside its target, and
 * takes the target's name at {@link #commit}. Closing it before that, Ctrl-C and SIGTERM remove it.
 */
public final class WholeFile implements Closeable {
  /** The name of standard output, and among inputs that of standard input. */
  public static final Path STANDARD = Path.of("-");

  private static final int MOST_LINKS = 40;

  /** Where Linux and macOS show a process's open files. */
  private static final Pattern DESCRIPTOR =
      Pattern.compile("/(?:proc/(\\d+)(?:/task/\\d+)?|dev)/fd/(\\d+)");

  private final Path target;
  private final CompletableFuture<FileChannel> opening;
  private final Outlet outlet;
  private @Nullable Path draft;

  private enum Outlet {
    REGULAR,
    /** A device or a named pipe. */
    SPECIAL,
    /** A file that some process has open already, such as /dev/fd/3. It is appended to. */
    SHARED,
    /** Standard output or error, which stay open. */
    INHERITED
  }

  private WholeFile(Path target, FileChannel channel, Outlet outlet) {
    this(target, CompletableFuture.completedFuture(channel), outlet);
  }

  private WholeFile(Path target, CompletableFuture<FileChannel> opening, Outlet outlet) {
    this.target = target;
    this.opening = opening;
    this.outlet = outlet;
  }

  /**
   * Starts a file. One that it replaces passes on its permissions, and a link is followed even if
   * it dangles. A device, a pipe and an open file such as /dev/stdout are written directly.
   *
   * @throws InputException if nothing can be written there
   */
  public static WholeFile create(Path file) throws IOException {
    if (file.equals(STANDARD)) {
      return inherited(file, FileDescriptor.out);
    }
    if (Files.isDirectory(file)) {
      throw new InputException("cannot write %s: it is a folder", file);
    }
    Path target = destination(file);
    Matcher open = DESCRIPTOR.matcher(target.toString());
    if (open.matches()) {
      boolean ours =
          open.group(1) == null || open.group(1).equals("" + ProcessHandle.current().pid());
      return switch (ours ? open.group(2) : "") {
        case "1" -> inherited(file, FileDescriptor.out);
        case "2" -> inherited(file, FileDescriptor.err);
        default -> shared(file, target);
      };
    }
    boolean exists = Files.exists(target);
    if (exists && !Files.isRegularFile(target)) {
      return special(file, target);
    }
    Path folder = target.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      throw new InputException("cannot write %s: there is no folder %s", file, folder);
    }
    if (!Files.isWritable(folder) || (exists && !Files.isWritable(target))) {
      throw new InputException("cannot write %s: permission denied", file);
    }
    Path draft = Drafts.name(folder);
    WholeFile whole = new WholeFile(target, Drafts.open(draft), Outlet.REGULAR);
    whole.draft = draft;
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

  /** Opening a named pipe waits for its reader, who may be waiting for us to open our input. */
  private static WholeFile special(Path name, Path target) {
    if (!Files.isWritable(target)) {
      throw new InputException("cannot write %s: permission denied", name);
    }
    CompletableFuture<FileChannel> opening = new CompletableFuture<>();
    Thread opener =
        new Thread(
            () -> {
              try {
                opening.complete(FileChannel.open(target, WRITE));
              } catch (IOException e) {
                opening.completeExceptionally(
                    new InputException("cannot write %s", String.valueOf(e.getMessage())));
              }
            });
    opener.setDaemon(true);
    opener.start();
    return new WholeFile(target, opening, Outlet.SPECIAL);
  }

  private static WholeFile inherited(Path name, FileDescriptor stream) {
    return new WholeFile(name, new FileOutputStream(stream).getChannel(), Outlet.INHERITED);
  }

  /** A number that the shell did not open may be one of Java's own files, which it only reads. */
  private static WholeFile shared(Path name, Path descriptor) throws IOException {
    if (!Files.exists(descriptor)
        || !Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
            .contains(PosixFilePermission.OWNER_WRITE)) {
      throw new InputException("cannot write %s: it is not open for writing", name);
    }
    return new WholeFile(name, FileChannel.open(descriptor, APPEND), Outlet.SHARED);
  }

  /** {@return where a name leads once its links are followed, whether or not anything is there} */
  public static Path destination(Path file) throws IOException {
    Path at = file.toAbsolutePath();
    for (int links = 0; links < MOST_LINKS; links++) {
      Path folder = at.getParent();
      if (folder != null && Files.isDirectory(folder)) {
        at = folder.toRealPath().resolve(at.getFileName());
      }
      if (!Files.isSymbolicLink(at) || DESCRIPTOR.matcher(at.toString()).matches()) {
        return at;
      }
      at = at.resolveSibling(Files.readSymbolicLink(at));
    }
    throw new InputException("%s is a loop of links", file);
  }

  /** Writes a text file in UTF-8. */
  public static void write(Path file, String text) throws IOException {
    try (WholeFile whole = create(file)) {
      try {
        whole.append(ByteBuffer.wrap(text.getBytes(UTF_8)));
        whole.commit();
      } catch (IOException e) {
        throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
      }
    }
  }

  /** {@return where the content goes, in order or, unless it is sequential, at any position} */
  public FileChannel channel() {
    try {
      return opening.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof InputException cause ? cause : e;
    }
  }

  /** Writes all of the bytes at the channel's position. */
  public void append(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel().write(bytes);
    }
  }

  /** {@return whether this is an ordinary file of our own, which takes room on its disk} */
  public boolean regular() {
    return outlet == Outlet.REGULAR;
  }

  /** {@return whether the content can only be written in order} */
  public boolean sequential() {
    return outlet == Outlet.SHARED || outlet == Outlet.INHERITED || isPipe();
  }

  /** {@return whether a reader is at the other end} Writing then fails only if it has gone. */
  public boolean isPipe() {
    try {
      return channel().position() < 0;
    } catch (IOException e) {
      return channel().isOpen();
    }
  }

  /** Forces what was written to the disk, and gives the file its name. More may be written. */
  public void publish() throws IOException {
    if (draft != null) {
      channel().force(false);
      Files.move(draft, target, ATOMIC_MOVE);
      Drafts.discard(draft);
      draft = null;
    }
  }

  /** Gives the file its name, and closes it. Flush any buffer around the channel first. */
  public void commit() throws IOException {
    if (draft == null && regular()) {
      channel().force(false);
    }
    publish();
    close();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A reader may never come.
  private void closeOnceOpen() {
    opening.thenAccept(IOUtils::closeQuietly);
  }

  @Override
  public void close() throws IOException {
    try {
      if (outlet == Outlet.SPECIAL) {
        closeOnceOpen();
      } else if (outlet != Outlet.INHERITED) {
        channel().close();
      }
    } finally {
      if (draft != null) {
        Drafts.discard(draft);
      }
    }
  }
}
