package org.overlapsave.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;
import org.overlapsave.testing.Slow;

/** The kernels under a simulator that checks every access, with the limits of a small device. */
@Slow
class OclgrindIT {
  private static final Path DRIVER =
      Path.of(System.getProperty("ols.oclgrind", "/usr/lib/oclgrind/liboclgrind-rt-icd.so"));

  @TempDir Path folder;

  @Test
  void kernelsHaveNoRaceOrStrayAccess() throws Exception {
    Ols run = simulate();
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).contains("all kernels ran");
  }

  @Test
  void plantedRaceIsFound() throws Exception {
    plant("lib/fft.cl", "else synchronise(T);", "");
    assertThat(simulate("first").err()).contains("data race");
  }

  @Test
  void plantedStrayReadIsFound() throws Exception {
    plant("lib/input.cl", "< (uint)length ?", "<= (uint)length ?");
    assertThat(simulate("first").err()).contains("Invalid read");
  }

  /** Puts a changed copy of a kernel file first on the class path. */
  private void plant(String file, String right, String wrong) throws IOException {
    String source = Sources.read(file).orElseThrow();
    assertThat(source).contains(right);
    Path copy = folder.resolve("org/overlapsave/kernels").resolve(file);
    Files.createDirectories(copy.getParent());
    Files.writeString(copy, source.replace(right, wrong));
  }

  private Ols simulate(String... arguments) throws Exception {
    Needs.that(
        Files.exists(DRIVER), "no " + DRIVER + "; install Oclgrind (Debian: apt install oclgrind)");
    Files.writeString(folder.resolve("oclgrind.icd"), DRIVER + "\n");
    String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
    ProcessBuilder probe =
        new ProcessBuilder(
            Ols.JAVA,
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            classPath,
            OclgrindProbe.class.getName());
    probe.command().addAll(List.of(arguments));
    probe
        .environment()
        .putAll(
            Map.of(
                "OCL_ICD_VENDORS",
                folder.toString(),
                "OCLGRIND_DATA_RACES",
                "1",
                "OCLGRIND_CHECK_API",
                "1",
                "OCLGRIND_MAX_ERRORS",
                "5",
                // It cannot run what LLVM leaves when it inlines a function that returns a struct.
                "OCLGRIND_BUILD_OPTIONS",
                "-cl-opt-disable -Dalways_inline=noinline",
                "OCLGRIND_LOCAL_MEM_SIZE",
                "32768",
                "OCLGRIND_MAX_WGSIZE",
                "256"));
    return Ols.finish(probe);
  }
}
