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
import org.overlapsave.sweep.MethodName;

/**
 * The cases of one device.
 *
 * @param fileTag a part of a file name that no other device has; empty if there is no other
 * @param methods those that have a time, in their order
 * @param baseline the method that speedups are over
 */
record Results(
    String device,
    String fileTag,
    List<CaseResult> cases,
    List<MethodName> methods,
    MethodName baseline) {

  static List<Results> of(List<Measurement> rows, MethodName baseline) {
    Map<String, List<CaseResult>> byDevice = group(CaseResult.join(rows), CaseResult::device);
    List<Results> all = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    byDevice.forEach(
        (device, cases) -> {
          String tag = unusedTag(device, taken);
          List<MethodName> methods =
              cases.stream().flatMap(c -> c.bests().keySet().stream()).distinct().sorted().toList();
          all.add(new Results(device, byDevice.size() == 1 ? "" : tag, cases, methods, baseline));
        });
    return all;
  }

  private static String unusedTag(String name, Set<String> taken) {
    String wanted = FileNames.readable(name).toLowerCase(Locale.ROOT);
    String tag = wanted;
    for (int n = 2; !taken.add(tag); n++) {
      tag = wanted + "-" + n;
    }
    return tag;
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

  /** Returns the cases of each kind and channel count, under a name that is fit for a file. */
  Map<String, List<CaseResult>> byKindAndChannels() {
    Map<String, List<CaseResult>> named = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    byKind()
        .forEach(
            (kind, all) ->
                CaseResult.by(Dimension.CHANNEL_COUNT, all)
                    .forEach(
                        (count, same) ->
                            named.put(
                                unusedTag(count == 1 ? kind : kind + "-" + count + "ch", taken),
                                same)));
    return named;
  }

  /** Returns the methods that have a speedup over the baseline in some case. */
  List<MethodName> challengers() {
    return methods.stream()
        .filter(method -> !method.equals(baseline) && !compared(cases, method).isEmpty())
        .toList();
  }

  /** Returns the cases in which a method has a speedup. */
  List<CaseResult> compared(List<CaseResult> among, MethodName method) {
    return among.stream().filter(result -> speedup(result, method).known()).toList();
  }

  Estimate speedup(CaseResult result, MethodName method) {
    return result.speedup(method, baseline);
  }

  Estimate meanSpeedup(List<CaseResult> among, MethodName method) {
    return Estimate.geometricMean(among.stream().map(result -> speedup(result, method)));
  }

  /** Returns a file name that no other device's file has. */
  String fileName(String stem, String extension) {
    return (fileTag.isEmpty() ? stem : stem + "-" + fileTag) + extension;
  }
}
