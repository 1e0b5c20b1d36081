package org.overlapsave.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiddenGpuTest {
  @TempDir Path dev;

  @Test
  void cardThatOpenClMissesIsNoticedEvenBesideAnotherGpu() throws IOException {
    assertThat(HiddenGpu.advice(Map.of(), dev, List.of())).isEmpty();
    Files.createFile(dev.resolve("nvidia3"));
    assertThat(HiddenGpu.advice(Map.of(), dev, List.of("Intel(R) OpenCL Graphics")).orElseThrow())
        .contains("NVIDIA GPU", "OCL_ICD_FILENAMES", "--device cpu");
    assertThat(HiddenGpu.advice(Map.of(), dev, List.of("NVIDIA CUDA 580"))).isEmpty();
  }

  @Test
  void slurmGrantCountsUnlessItIsOfNoGpus() {
    assertThat(HiddenGpu.advice(Map.of("SLURM_JOB_GPUS", "0"), dev, List.of())).isPresent();
    assertThat(HiddenGpu.advice(Map.of("SLURM_GPUS_ON_NODE", "0"), dev, List.of())).isEmpty();
    assertThat(HiddenGpu.advice(Map.of("SLURM_JOB_GPUS", "0"), dev, List.of("AMD"))).isEmpty();
  }
}
