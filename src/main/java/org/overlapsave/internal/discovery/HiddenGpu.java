package org.overlapsave.internal.discovery;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Notices a GPU that OpenCL cannot see, so that the CPU is never used in its place unasked. */
final class HiddenGpu {
  private static final List<String> SLURM_GRANTS =
      List.of("SLURM_JOB_GPUS", "SLURM_STEP_GPUS", "SLURM_GPUS_ON_NODE");
  private static final int MOST_CARDS = 32;
  private static final String FIX =
      ", but OpenCL does not show it. Install the vendor's OpenCL driver and the loader (Debian:"
          + " ocl-icd-libopencl1), or name the driver's library, as in"
          + " OCL_ICD_FILENAMES=libnvidia-opencl.so.1; 'ols devices' shows what OpenCL finds. To"
          + " use the CPU on purpose, pass --device cpu or --device jvm.";

  private HiddenGpu() {}

  /**
   * {@return what to tell the user, if a GPU is hidden}
   *
   * @param dev the folder of device files
   * @param gpuDrivers the driver of each GPU that OpenCL shows
   */
  static Optional<String> advice(
      Map<String, String> environment, Path dev, List<String> gpuDrivers) {
    boolean nvidia =
        IntStream.range(0, MOST_CARDS).anyMatch(i -> Files.exists(dev.resolve("nvidia" + i)));
    if (nvidia && gpuDrivers.stream().noneMatch(driver -> driver.contains("NVIDIA"))) {
      return Optional.of("this machine has an NVIDIA GPU" + FIX);
    }
    if (!gpuDrivers.isEmpty()) {
      return Optional.empty();
    }
    if (Files.exists(dev.resolve("kfd"))) {
      return Optional.of("this machine has an AMD GPU" + FIX);
    }
    // The first two hold the indices of the GPUs, and the last one their number.
    return SLURM_GRANTS.stream()
        .filter(name -> !environment.getOrDefault(name, "").isBlank())
        .filter(name -> !(name.endsWith("ON_NODE") && "0".equals(environment.get(name))))
        .findFirst()
        .map(name -> "Slurm granted this job a GPU (" + name + " is set)" + FIX);
  }
}
