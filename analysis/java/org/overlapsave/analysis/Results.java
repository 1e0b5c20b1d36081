package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.overlapsave.internal.host.FileNames;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;

/**
 * The cases of one device.
 *
 * @param fileTag a part of a file name that no other device has; empty if there is no other
 */
record Results(String device, String fileTag, List<CaseResult> cases) {

  static List<Results> of(List<Measurement> rows) {
    Map<String, List<CaseResult>> byDevice = group(CaseResult.join(rows), CaseResult::device);
    List<Results> all = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    byDevice.forEach(
        (device, cases) -> {
          String wanted = FileNames.readable(device).toLowerCase(Locale.ROOT);
          String tag = wanted;
          for (int n = 2; !taken.add(tag); n++) {
            tag = wanted + "-" + n;
          }
          all.add(new Results(device, byDevice.size() == 1 ? "" : tag, cases));
        });
    return all;
  }

  /** Names a case's variant and, if it is not single, its precision. */
  static String kind(Case of) {
    String variant = of.variant().label();
    return of.precision() == Precision.SINGLE ? variant : variant + "-" + of.precision().label();
  }

  /** Groups in the order of first appearance. */
  static <K, T> Map<K, List<T>> group(List<T> items, Function<T, K> key) {
    return items.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }

  /** Returns the cases of each {@link #kind}. */
  Map<String, List<CaseResult>> byKind() {
    return group(cases, result -> kind(result.of()));
  }

  /** Returns a file name that no other device's file has. */
  String fileName(String stem, String extension) {
    return (fileTag.isEmpty() ? stem : stem + "-" + fileTag) + extension;
  }
}
