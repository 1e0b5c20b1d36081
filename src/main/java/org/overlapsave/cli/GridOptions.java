package org.overlapsave.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.overlapsave.bench.Axis;
import org.overlapsave.bench.Grid;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Variant;
import org.overlapsave.sweep.VariantName;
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
  private @Nullable List<Method> methods;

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
      names = "--conv-length",
      paramLabel = "LIST",
      converter = AxisConverter.class,
      description = "FFT sizes of a segment.")
  private @Nullable Axis convLengths;

  Grid applyTo(Grid preset) {
    return new Grid(
        variants == null ? preset.variants() : variants.stream().map(VariantName::of).toList(),
        requireNonNullElse(precisions, preset.precisions()),
        requireNonNullElse(signalLengths, preset.signalLengths()),
        requireNonNullElse(filterLengths, preset.filterLengths()),
        requireNonNullElse(filterCounts, preset.filterCounts()),
        preset.channelCounts(),
        methods == null ? preset.methods() : methods.stream().map(MethodName::of).toList(),
        convLengths == null
            ? preset.convLengths()
            : Map.of(MethodName.SHARED, convLengths, MethodName.FFT, convLengths));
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
