package org.overlapsave.internal.opencl.runtime;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.overlapsave.internal.host.Locks;
import org.overlapsave.model.DeviceException;

/**
 * A temporary folder of this process alone, for native code that cannot cope with a full disk. The
 * process holds a lock in it, so that a later one can clear what a killed one has left.
 */
final class DriverFolder {
  /** Several times what PoCL writes for the largest kernel. */
  static final long BUILD_BYTES = 16 << 20;

  /** Enough for the native libraries of JNA and JOCL, which is all that a GPU needs. */
  private static final long LEAST_BYTES = 1 << 20;

  private static final String PREFIX = "overlap-save-driver";
  private static final String LOCK = "lock";

  final Path path;
  private final FileChannel lock;

  private DriverFolder(Path place) throws IOException {
    this.path = Files.createTempDirectory(place, PREFIX);
    // The file gets its name only once it is locked, so that nobody takes it for an abandoned one.
    Path fresh = path.resolve("fresh");
    this.lock = FileChannel.open(fresh, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    Locks.hold(fresh, lock);
    Files.move(fresh, path.resolve(LOCK));
    clearAbandoned(place);
  }

  /** {@return a new folder in the first of these places that has room} */
  static DriverFolder inOneOf(List<Path> places) {
    for (long bytes : new long[] {BUILD_BYTES, LEAST_BYTES}) {
      for (Path place : places) {
        Optional<DriverFolder> made = in(place, bytes);
        if (made.isPresent()) {
          return made.get();
        }
      }
    }
    throw full(places);
  }

  private static Optional<DriverFolder> in(Path place, long bytes) {
    try {
      return hasRoom(place, bytes) ? Optional.of(new DriverFolder(place)) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty(); // A quota, which the free space does not show.
    }
  }

  /** {@return whether a folder, which this creates, can take so many more bytes} */
  static boolean hasRoom(Path folder, long bytes) {
    File file = folder.toFile();
    return (file.mkdirs() || file.isDirectory())
        && file.canWrite()
        && file.getUsableSpace() >= bytes;
  }

  static DeviceException full(List<Path> places) {
    return new DeviceException(
        "OpenCL needs %d MB for temporary files, and there is no room in %s. Free some, name another folder with Java's option -Djava.io.tmpdir=FOLDER, or pass --device jvm.",
        BUILD_BYTES >> 20, places.stream().map(Path::toString).collect(Collectors.joining(" or ")));
  }

  void delete() {
    try (lock) {
      deleteTree(path);
    } catch (IOException e) {
      return; // The next process clears it.
    }
  }

  private void clearAbandoned(Path place) {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(place, each -> each.getFileName().toString().startsWith(PREFIX))) {
      folders.forEach(this::clearIfAbandoned);
    } catch (IOException | DirectoryIteratorException e) {
      return; // A folder that can be written but not listed.
    }
  }

  private void clearIfAbandoned(Path other) {
    try {
      if (!other.equals(path)
          && Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
          && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(path))
          && !Locks.isHeld(other.resolve(LOCK))) {
        deleteTree(other);
      }
    } catch (IOException e) {
      return; // It is being made, or another process is clearing it.
    }
  }

  private static void deleteTree(Path top) throws IOException {
    try (Stream<Path> tree = Files.walk(top)) {
      tree.sorted(Comparator.reverseOrder()).forEach(each -> each.toFile().delete());
    } catch (UncheckedIOException e) {
      throw new IOException(e);
    }
  }
}
