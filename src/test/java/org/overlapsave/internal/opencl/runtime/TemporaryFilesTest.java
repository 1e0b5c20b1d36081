package org.overlapsave.internal.opencl.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link SavedBuild} and {@link DriverFolder}. */
class TemporaryFilesTest {
  private static final String KERNEL = "AB/CDEF/fill/256-1-1/fill.so";

  @TempDir Path folder;

  private Path unpacked(byte[] archive, String name) throws IOException {
    Path work = folder.resolve(name);
    new SavedBuild(Files.write(folder.resolve("copy.zip"), archive), work).unpack();
    return work;
  }

  @Test
  void savedBuildComesBackWholeOrNotAtAll() throws IOException {
    Path work = folder.resolve("work");
    Files.createDirectories(work.resolve(KERNEL).getParent());
    Files.writeString(work.resolve(KERNEL), "machine code");
    Files.writeString(work.resolve("AB/CDEF/program.bc_x.temp"), "half a file");
    SavedBuild build = new SavedBuild(folder.resolve("cache/build.zip"), work);
    build.builtIn(work.resolve("AB/CDEF"));
    build.save();
    byte[] archive = Files.readAllBytes(folder.resolve("cache/build.zip"));
    assertThat(unpacked(archive, "sound").resolve(KERNEL)).hasContent("machine code");

    Path damaged = Files.createDirectory(folder.resolve("damaged"));
    for (int at = 0; at < archive.length; at++) {
      byte[] changed = archive.clone();
      changed[at] ^= 0x10;
      unpacked(changed, "damaged/changed" + at);
      unpacked(Arrays.copyOf(archive, at), "damaged/cut" + at);
    }
    try (Stream<Path> files = Files.walk(damaged)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).hasContent("machine code"));
    }
  }

  @Test
  void onlyFoldersThatNobodyHoldsAreCleared() throws IOException {
    Path abandoned = Files.createDirectories(folder.resolve("overlap-save-driver1/AB")).getParent();
    Files.createFile(abandoned.resolve("lock"));
    Path beingMade = Files.createDirectory(folder.resolve("overlap-save-driver2"));
    DriverFolder first = DriverFolder.inOneOf(List.of(Path.of("/dev/null/unusable"), folder));
    DriverFolder second = DriverFolder.inOneOf(List.of(folder));
    second.delete();
    assertThat(folder.toFile().listFiles())
        .containsExactlyInAnyOrder(first.path.toFile(), beingMade.toFile());
    first.delete();
  }
}
