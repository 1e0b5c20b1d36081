package org.overlapsave.internal.opencl.runtime;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The files that PoCL has made for one program, kept between runs in a zip archive, which has a
 * checksum for each. PoCL keeps a program in a folder two levels down, and adds to it whenever a
 * kernel is launched in a new shape.
 */
final class SavedBuild {
  private final Path archive;
  private final Path work;
  private final Set<Path> saved = new HashSet<>();
  private @Nullable Path folder;

  /** Takes the archive, and the folder that PoCL works in. */
  SavedBuild(Path archive, Path work) {
    this.archive = archive;
    this.work = work;
  }

  /** Gives PoCL the files that are sound. It builds the others again. */
  void unpack() {
    try (ZipInputStream zip =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(archive)))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        byte[] content = zip.readAllBytes(); // checks the sum
        Path name = Path.of(entry.getName()).normalize();
        Path file = work.resolve(name).normalize();
        if (name.isAbsolute() || name.getNameCount() < 3 || !file.startsWith(work)) {
          return;
        }
        if (!Files.exists(file)) {
          writeWhole(file, fresh -> Files.write(fresh, content));
        }
        folder = work.resolve(name.subpath(0, 2));
        saved.add(file);
      }
    } catch (IOException | IllegalArgumentException e) {
      return; // There is no archive, or the rest of it is damaged.
    }
  }

  /** Notes the folder that PoCL has made for the program. */
  void builtIn(Path made) {
    folder = made;
  }

  /** Writes the archive, if PoCL has made something new. PoCL moves its files into place whole. */
  void save() {
    if (folder == null) {
      return;
    }
    try (Stream<Path> tree = Files.walk(folder)) {
      List<Path> files =
          tree.filter(file -> file.toString().endsWith(".so") || file.endsWith("program.bc"))
              .toList();
      if (saved.addAll(files)) {
        writeWhole(archive, fresh -> pack(files, fresh));
      }
    } catch (IOException | UncheckedIOException e) {
      return; // The cache is full or read-only, which costs the next run a build.
    }
  }

  private void pack(List<Path> files, Path into) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(into)))) {
      for (Path file : files) {
        zip.putNextEntry(new ZipEntry(work.relativize(file).toString()));
        Files.copy(file, zip);
      }
    }
  }

  private interface Content {
    void writeTo(Path file) throws IOException;
  }

  private static void writeWhole(Path file, Content content) throws IOException {
    Path fresh = Files.createTempFile(Files.createDirectories(file.getParent()), "part", "");
    try {
      content.writeTo(fresh);
      Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(fresh);
    }
  }
}
