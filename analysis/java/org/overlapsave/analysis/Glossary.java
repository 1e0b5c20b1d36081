package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.overlapsave.model.Post;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Variant;

/** What the names in a report stand for. */
final class Glossary {
  private static final String FOREIGN = "measured by another program";
  private static final String COMPLEX = "complex signal and filters";
  private static final String REAL = "real signal and filters";
  private static final String DERIVATIVE =
      ", then the derivative of the output, in the same kernel";

  private static final Map<MethodName, String> METHODS =
      Map.of(
          MethodName.SHARED,
          "overlap-save in one kernel: only the signal, the filter spectra and the output touch"
              + " device memory",
          MethodName.FFT,
          "overlap-save in several kernels, with the products in device memory, as with an FFT"
              + " library",
          MethodName.ORIGINAL_SHARED,
          "the original CUDA program that convolves in shared memory",
          MethodName.ORIGINAL_CUFFT,
          "the original CUDA program that calls cuFFT");

  private Glossary() {}

  /** Returns each method and variant that has a time, with its meaning. */
  static List<Map.Entry<String, String>> of(Dataset dataset, List<Results> devices) {
    Set<String> files = new HashSet<>();
    dataset.records().values().forEach(runs -> runs.forEach(r -> files.addAll(r.files().keySet())));
    List<Map.Entry<String, String>> entries = new ArrayList<>();
    devices.stream()
        .flatMap(results -> results.methods().stream())
        .distinct()
        .sorted()
        .forEach(method -> entries.add(Map.entry(method.label(), meaning(method, files))));
    devices.stream()
        .flatMap(results -> results.cases().stream().map(CaseResult::of))
        .sorted()
        .map(of -> Map.entry(Results.kind(of), meaning(of, files)))
        .distinct()
        .forEach(entries::add);
    return entries;
  }

  private static String meaning(MethodName method, Set<String> files) {
    return files.contains(RunRecord.KERNEL + method)
        ? "the kernel in " + method + ".cl"
        : METHODS.getOrDefault(method, FOREIGN);
  }

  private static String meaning(Case of, Set<String> files) {
    String name = of.variant().label();
    String precision = " (" + of.precision() + " precision)";
    String data = name.startsWith(Variant.C2C.label()) ? COMPLEX : REAL;
    String step = name.substring(name.indexOf('-') + 1);
    return of.variant()
            .builtIn()
            .map(variant -> data + (variant.post() == Post.VALUE ? "" : DERIVATIVE))
            .orElse(
                files.contains(RunRecord.POST + step)
                    ? data + ", then the step in " + step + ".cl, in the same kernel"
                    : FOREIGN)
        + precision;
  }
}
