package org.overlapsave.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.testing.Ols;

/** What only a process shows: its heap, its working folder, its locale and signals. */
class FilesIT {
  private static final long LENGTH = 40_000_000;

  @TempDir Path folder;

  @Test
  void aSignalLargerThanTheHeapStreams() throws Exception {
    writeSpike(LENGTH);
    assertThat(finish("convolve", "x.f32", "h.txt", "y.f32", "--device=jvm").status()).isZero();
    try (RandomAccessFile out = new RandomAccessFile(folder.resolve("y.f32").toFile(), "r")) {
      assertThat(out.length()).isEqualTo(4 * LENGTH);
      out.seek(4 * (LENGTH - 1));
      assertThat(Float.intBitsToFloat(Integer.reverseBytes(out.readInt())))
          .isCloseTo(6, within(1e-4f));
    }
    assertThat(finish("detect", "x.f32", "h.txt", "--threshold=30", "--device=jvm").out())
        .matches("filter,sample,power\n0,39999999,3[56]\\.\\d+\n");
  }

  /** With many cores, the calling thread leaves short copies to its helpers. */
  @Test
  void manyCoresLeaveNoSampleOut() throws Exception {
    int length = 3_000_001;
    ByteBuffer signal = ByteBuffer.allocate(4 * length).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, length).forEach(n -> signal.putFloat(1 + n % 7));
    Files.write(folder.resolve("x.f32"), signal.array());
    Files.writeString(folder.resolve("h.txt"), "3\n");
    ProcessBuilder process = Ols.process("convolve", "x.f32", "h.txt", "y.f32", "--device=jvm");
    process.directory(folder.toFile()).command().add(1, "-XX:ActiveProcessorCount=16");
    assertThat(Ols.finish(process).status()).isZero();
    FloatBuffer output =
        ByteBuffer.wrap(Files.readAllBytes(folder.resolve("y.f32")))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asFloatBuffer();
    assertThat(IntStream.range(0, length).filter(n -> Math.round(output.get(n)) != 3 + n % 7 * 3))
        .isEmpty();
  }

  @Test
  void aJobStoppedWhileWritingLeavesNothing() throws Exception {
    writeSpike(10 * LENGTH);
    Process process = process("convolve", "x.f32", "h.txt", "y.f32", "--device=jvm").start();
    try {
      while (process.isAlive() && !outputHasBegun()) {
        Thread.sleep(5);
      }
      process.destroy();
      assertThat(process.waitFor()).isEqualTo(128 + 15);
    } finally {
      process.destroyForcibly();
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("x.f32", "h.txt");
  }

  @Test
  void timingRowsGoToTheOriginalsFiles() throws Exception {
    Files.writeString(folder.resolve("one"), "1.5 0\n");
    finish("f", "one", "one", "out", 256, 1, 0, "--device=jvm");
    finish("r", 1000, 9, 4, 256, 2, 1, "--variant=r2r-pp", "--device=jvm");
    finish("r", 1000, 9, 2, 1, "--variant=r2r", "--device=jvm");
    assertThat(Files.readString(folder.resolve("out"))).matches("0 0 2\\.2\\d+ \\S+\n");
    for (String name : List.of("CONV_kFFT.dat", "CONV_R2R_kFFT.dat", "CONV_cuFFT.dat")) {
      assertThat(Files.readString(folder.resolve(name))).matches("[\\d ]+\\.[\\d ]+\\w+\n");
    }
  }

  private boolean outputHasBegun() {
    return Arrays.stream(folder.toFile().listFiles())
        .anyMatch(file -> file.getName().endsWith(".tmp") && file.length() > 0);
  }

  /** Zeros that take no disk space, then a 2; the filter is a gain of 3. */
  private void writeSpike(long length) throws IOException {
    try (RandomAccessFile signal = new RandomAccessFile(folder.resolve("x.f32").toFile(), "rw")) {
      signal.seek(4 * (length - 1));
      signal.writeInt(Integer.reverseBytes(Float.floatToIntBits(2)));
    }
    Files.writeString(folder.resolve("h.txt"), "3\n");
  }

  private Ols finish(Object... arguments) throws Exception {
    return Ols.finish(process(arguments));
  }

  private ProcessBuilder process(Object... arguments) {
    ProcessBuilder process = Ols.process(arguments).directory(folder.toFile());
    // Buffers grow with the number of cores, so that is fixed along with the heap.
    process.command().addAll(1, List.of("-Xmx64m", "-XX:ActiveProcessorCount=2"));
    process.command().addAll(1, List.of("-Duser.language=de", "-Duser.country=DE"));
    return process;
  }
}
