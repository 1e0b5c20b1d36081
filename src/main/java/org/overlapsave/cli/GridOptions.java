package org.overlapsave.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.overlapsave.bench.Axis;
import org.overlapsave.bench.Catalog;
import org.overlapsave.bench.Grid;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Variant;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that replace a preset's axes. */
final class GridOptions {
  @Option(
      names = "--variant",
      split = ",",
      paramLabel = "NAME",
      description = "c2c, r2r, c2c-pp, r2r-pp.")
  private @Nullable List<Variant> variants;

  @Option(names = "--precision", split = ",", paramLabel = "NAME", description = "single, double.")
  private @Nullable List<Precision> precisions;

  @Option(names = "--method", split = ",", paramLabel = "NAME", description = "shared, fft.")
  private @Nullable List<String> methods;

  @Option(
      names = "--kernel",
      paramLabel = "NAME.cl",
      description = "Add the method NAME, from your own OpenCL kernel. May be repeated.")
  private List<Path> kernels = new ArrayList<>();

  @Option(
      names = "--post-file",
      paramLabel = "STEP.cl",
      description =
          "Run your own step after the convolution, as the variants c2c-STEP and r2r-STEP.")
  private @Nullable Path postFile;

  @Option(
      names = "--signal-length",
      paramLabel = "LIST",
      converter = AxisConverter.class,
      description = "Samples in the signal.")
  private @Nullable Axis signalLengths;

  @Option(
      names = "--filter-length",
      paramLabel = "LIST",
      converter = AxisConverter.class,
      description = "Taps in each filter.")
  private @Nullable Axis filterLengths;

  @Option(
      names = "--filter-count",
      paramLabel = "LIST",
      converter = AxisConverter.class,
      description = "Filters in the bank.")
  private @Nullable Axis filterCounts;

  @Option(
      names = "--channel-count",
      paramLabel = "LIST",
      converter = AxisConverter.class,
      description = "Channels in the signal; each goes through every filter. Default: 1.")
  private @Nullable Axis channelCounts;

  @Option(
      names = "--conv-length",
      paramLabel = "LIST",
      converter = AxisConverter.class,
      description = "FFT sizes of a segment.")
  private @Nullable Axis convLengths;

  Catalog catalog() {
    return new Catalog(kernels, postFile);
  }

  Grid applyTo(Grid preset, Catalog catalog) {
    Map<MethodName, Axis> lengths = new TreeMap<>(preset.convLengths());
    lengths.replaceAll((method, own) -> requireNonNullElse(convLengths, own));
    catalog
        .userMethods()
        .forEach(
            (method, own) ->
                lengths.put(
                    method,
                    own.isEmpty()
                        ? new Axis(List.of(0))
                        : requireNonNullElse(convLengths, new Axis(own))));
    List<MethodName> chosen =
        new ArrayList<>(
            methods == null
                ? preset.methods()
                : methods.stream().map(name -> method(name, lengths.keySet())).toList());
    chosen.addAll(catalog.userMethods().keySet());
    return new Grid(
        catalog.variants(variants, preset.variants()),
        requireNonNullElse(precisions, preset.precisions()),
        requireNonNullElse(signalLengths, preset.signalLengths()),
        requireNonNullElse(filterLengths, preset.filterLengths()),
        requireNonNullElse(filterCounts, preset.filterCounts()),
        requireNonNullElse(channelCounts, preset.channelCounts()),
        chosen,
        lengths);
  }

  private static MethodName method(String name, Set<MethodName> known) {
    return known.stream()
        .filter(method -> method.label().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "--method %s is none of %s; --kernel adds a method of your own", name, known));
  }

  static final class AxisConverter implements ITypeConverter<Axis> {
    @Override
    public Axis convert(String text) {
      try {
        return Axis.parse(text);
      } catch (InputException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
