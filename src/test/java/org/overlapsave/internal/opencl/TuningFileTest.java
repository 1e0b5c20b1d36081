package org.overlapsave.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.model.DeviceInfo;

class TuningFileTest {
  /** The file is the output of version 0.1.0's {@code ols tune}, unchanged. */
  @Test
  void fileOfTheFirstReleaseOpensWhole(@TempDir Path folder) throws IOException {
    DeviceInfo info =
        new DeviceInfo(
            "pthread-skylake-avx512-AMD EPYC",
            DeviceInfo.Kind.CPU,
            "Portable Computing Language 3.1+debian",
            2,
            1L << 34,
            1L << 32,
            1 << 25,
            true);
    Hardware hardware =
        new Hardware(new cl_platform_id(), new cl_device_id(), info, 1 << 20, 4096, 0, true);
    Path path = folder.resolve("tuning.properties");
    try (InputStream released = getClass().getResourceAsStream("/tuning/format-1.properties")) {
      Files.copy(released, path);
    }
    assertThat(TuningFile.of(hardware).path())
        .hasFileName("tuning-pthread-skylake-avx512-amd-epyc.properties");
    assertThat(new TuningFile(path, hardware).read(message -> fail(message)).orElseThrow())
        .isEqualTo(
            Map.of(
                "bytes-per-nanosecond", "35.0",
                "fft.cf32.512", "16 1 1 0 1 0 768.214",
                "shared.cf32.512", "16 1 1 0 1 0 648.909"));
  }
}
