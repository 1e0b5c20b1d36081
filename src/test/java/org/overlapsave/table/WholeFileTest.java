package org.overlapsave.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.model.InputException;
import org.overlapsave.testing.Ols;

class WholeFileTest {
  @TempDir Path folder;

  @Test
  void withoutACommitTheOldFileStaysAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "old");
    try (WholeFile whole = WholeFile.create(file)) {
      whole.channel().write(ByteBuffer.allocate(9));
    }
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void permissionsAndLinksAreThoseOfAPlainWrite() throws IOException {
    Path file = folder.resolve("out");
    WholeFile.write(file, "old");
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(Files.getPosixFilePermissions(Files.createFile(folder.resolve("plain"))));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    WholeFile.write(Files.createSymbolicLink(folder.resolve("link"), file), "new");
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void followsADanglingLinkButNoLoop() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("target"));
    WholeFile.write(link, "new");
    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("target")).hasContent("new");
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    assertThatThrownBy(() -> WholeFile.write(loop, "")).hasMessageContaining("loop of links");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void clearsTheDraftOfAKilledProcessButNotOfALiveOne() throws Exception {
    Process live = stalled();
    try {
      String[] held = folder.toFile().list();
      stalled().destroyForcibly().waitFor();
      assertThat(folder.toFile().listFiles())
          .hasSize(2)
          .allMatch(file -> file.setLastModified(System.currentTimeMillis() - 5000));
      WholeFile.write(folder.resolve("next"), "");
      assertThat(folder.toFile().list()).containsExactlyInAnyOrder(held[0], "next");
    } finally {
      live.destroyForcibly();
    }
  }

  @Test
  void namesAPlaceThatCannotBeWritten() {
    assertThatThrownBy(() -> WholeFile.write(folder.resolve("no/out"), ""))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("there is no folder");
    assertThatThrownBy(() -> WholeFile.write(folder, "")).hasMessageContaining("it is a folder");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void sigtermLeavesNothing() throws IOException, InterruptedException {
    Process process = stalled();
    assertThat(folder).isNotEmptyDirectory();
    process.destroy();
    process.waitFor();
    assertThat(folder).isEmptyDirectory();
  }

  private Process stalled() throws IOException {
    Process process =
        new ProcessBuilder(
                Ols.JAVA,
                "-cp",
                System.getProperty("java.class.path"),
                Stalled.class.getName(),
                folder.resolve("out").toString())
            .start();
    assertThat(process.inputReader().readLine()).isEqualTo("writing");
    return process;
  }

  static final class Stalled {
    private Stalled() {}

    public static void main(String[] args) throws IOException, InterruptedException {
      try (WholeFile whole = WholeFile.create(Path.of(args[0]))) {
        System.out.println("writing");
        Thread.sleep(60_000);
        whole.commit();
      }
    }
  }
}
