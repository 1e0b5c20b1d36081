package org.overlapsave.internal.host;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.testing.Ols;

class LocksTest {
  @TempDir Path folder;

  public static void main(String[] args) {
    System.out.print(Locks.isHeld(Path.of(args[0])));
  }

  @Test
  void aFileIsHeldUntilItsChannelClosesAndAskingDoesNotFreeIt() throws Exception {
    Path file = folder.resolve("partial");
    try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
      Locks.hold(file, channel);
      assertThat(Locks.isHeld(file)).isTrue();
      String classes = System.getProperty("java.class.path");
      ProcessBuilder other =
          new ProcessBuilder(Ols.JAVA, "-cp", classes, getClass().getName(), file.toString());
      assertThat(Ols.finish(other).out()).isEqualTo("true");
    }
    assertThat(Locks.isHeld(file)).isFalse();
  }

  @Test
  void aFileHasOneWriterAtATime() throws IOException {
    Path file = folder.resolve("rows.csv");
    Closeable first = Locks.tryBeside(file).orElseThrow();
    assertThat(Locks.tryBeside(file)).isEmpty();
    first.close();
    Locks.tryBeside(file).orElseThrow().close();
  }
}
