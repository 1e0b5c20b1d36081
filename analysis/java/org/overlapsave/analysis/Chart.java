package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jetbrains.letsPlot.commons.encoding.UnsupportedRGBEncoder;
import org.jetbrains.letsPlot.core.util.PlotSvgExportCommon;
import org.overlapsave.analysis.Figure.Labels;
import org.overlapsave.analysis.Figure.LegendEntry;
import org.overlapsave.analysis.Figure.Mark;
import org.overlapsave.analysis.Figure.ValueAxis;

/** A plot with a panel for each variant, and the only class that knows Lets-Plot. */
final class Chart {
  /** Okabe and Ito's colours, which stay apart in every common kind of colour blindness. */
  private static final List<String> COLOURS =
      List.of("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000");

  private static final List<String> LINES =
      List.of("solid", "dashed", "dotted", "dotdash", "longdash", "twodash");
  private static final List<Integer> SHAPES = List.of(16, 2, 15, 5, 17, 0);
  private static final int CROSS = 4;
  private static final int RING = 1;

  /** Ratios that span more than this get a logarithmic axis. */
  private static final double WIDEST_LINEAR = 25;

  private static final int LEGEND_ROW = 22;
  private static final int PANEL_HEIGHT = 270;
  private static final int MARGINS = 130;
  private static final int MOST_BREAKS = 7;

  /** The room that a plot has. */
  enum Width {
    PAGE(900, 2),
    PHONE(400, 1);

    private final int pixels;
    private final int columns;

    Width(int pixels, int columns) {
      this.pixels = pixels;
      this.columns = columns;
    }
  }

  private final List<Mark> marks;
  private final Labels labels;
  private final List<Object> layers = new ArrayList<>();
  private final List<Object> scales = new ArrayList<>();
  private final Map<String, Object> data;

  private Chart(List<Mark> marks, Labels labels) {
    this.marks = marks;
    this.labels = labels;
    data = positions(marks);
  }

  static String svg(Figure figure, Width width) {
    Chart chart = new Chart(figure.marks(), figure.labels());
    ValueAxis scale = figure.scale();
    if (scale == ValueAxis.HEAT) {
      chart.tiles();
    } else {
      chart.lines(scale);
      chart.signs(figure.ringed(), RING, 7);
      chart.signs(figure.marks().stream().filter(mark -> mark.y().tooNoisy()).toList(), CROSS, 4);
    }
    String svg =
        PlotSvgExportCommon.INSTANCE.buildSvgImageFromRawSpecs(
            chart.spec(scale, width), null, new UnsupportedRGBEncoder(), false);
    // Lets-Plot reports a failure by drawing its message.
    if (!svg.contains("plot-title")) {
      throw new IllegalStateException(svg.replaceAll("(?s)<style.*</style>|<[^>]*>", " ").strip());
    }
    // Without a viewBox, a narrow page would cut the plot off and not shrink it.
    return svg.replaceFirst("width=\"([\\d.]+)\" height=\"([\\d.]+)\"", "$0 viewBox=\"0 0 $1 $2\"");
  }

  private Map<String, Object> spec(ValueAxis scale, Width width) {
    int panels = (int) marks.stream().map(Mark::panel).distinct().count();
    int columns = Math.min(width.columns, panels);
    int height = MARGINS + (panels + columns - 1) / columns * PANEL_HEIGHT;
    Map<String, Object> theme = theme(scale);

    if (width == Width.PHONE) {
      theme.putAll(map("legend_position", "bottom", "legend_direction", "vertical"));
      height +=
          legendHeight(Mark::colour)
              + (labels.colour().equals("method") ? 0 : legendHeight(Mark::line));
    }
    data.put("series", marks.stream().map(mark -> plain(mark.colour().label())).toList());
    return map(
        "kind",
        "plot",
        "data",
        data,
        "layers",
        layers,
        "coord",
        map("name", "cartesian"),
        "scales",
        scales,
        "ggsize",
        map("width", width.pixels, "height", height),
        "ggtitle",
        map("text", plain(labels.title()), "subtitle", plain(labels.subtitle())),
        "facet",
        map("name", "wrap", "facets", "panel", "ncol", columns, "order", 1, "dir", "v"),
        "theme",
        theme);
  }

  private int legendHeight(Function<Mark, LegendEntry> entry) {
    return LEGEND_ROW * (levels(entry).size() + 2);
  }

  private static Map<String, Object> theme(ValueAxis scale) {
    return map(
        "name",
        scale == ValueAxis.HEAT ? "minimal" : "light",
        "axis_text_x",
        map("size", 11, "blank", false),
        "plot_title",
        map("face", "bold", "blank", false),
        "plot_subtitle",
        map("size", 13, "blank", false),
        "strip_text",
        map("face", "bold", "blank", false),
        "text",
        map("family", "Helvetica, Arial, sans-serif", "blank", false),
        "panel_grid",
        map("blank", scale == ValueAxis.HEAT));
  }

  private void lines(ValueAxis scale) {
    data.put("method", marks.stream().map(mark -> plain(mark.line().label())).toList());
    data.put("line", marks.stream().map(mark -> mark.colour() + " " + mark.line()).toList());
    data.put("low", marks.stream().map(Chart::low).toList());
    data.put("high", marks.stream().map(Chart::high).toList());
    valueAxis(scale);
    layers.add(
        map(
            "geom",
            "line",
            "mapping",
            map("x", "x", "y", "y", "color", "series", "group", "line", "linetype", "method"),
            "size",
            0.8));
    layers.add(
        map(
            "geom",
            "linerange",
            "mapping",
            map("x", "x", "ymin", "low", "ymax", "high", "color", "series"),
            "size",
            0.8,
            "show_legend",
            false));
    layers.add(
        map(
            "geom",
            "point",
            "mapping",
            map("x", "x", "y", "y", "color", "series", "shape", "method"),
            "size",
            2.2));
    scales.add(logarithmic("x", labels.x(), sizes(), marks.stream().mapToDouble(Mark::x)));
    scales.add(manual("color", labels.colour(), levels(Mark::colour), COLOURS));
    scales.add(manual("linetype", "method", levels(Mark::line), LINES));
    scales.add(manual("shape", "method", levels(Mark::line), SHAPES));
  }

  private void valueAxis(ValueAxis scale) {
    TreeSet<Double> all = new TreeSet<>();
    marks.forEach(mark -> all.addAll(List.of(low(mark), high(mark))));
    if (scale != ValueAxis.LOGARITHMIC) {
      double rule = scale == ValueAxis.RATIO ? 1 : 100;
      all.add(rule);
      layers.add(map("geom", "hline", "yintercept", rule, "color", "#555555", "size", 0.5));
    }
    boolean far = scale == ValueAxis.RATIO && all.last() / all.first() > WIDEST_LINEAR;
    String name = plain(labels.y());
    scales.add(
        scale == ValueAxis.LOGARITHMIC || far
            ? logarithmic("y", name, decades(all), DoubleStream.of(all.first(), all.last()))
            : map("aesthetic", "y", "name", name, "limits", List.of(0.0, all.last() * 1.02)));
  }

  /** A bar ends at half or twice its value, so that one wild point does not flatten the rest. */
  private static double low(Mark mark) {
    return mark.y().value()
        - (mark.y().error() > 0 ? Math.min(mark.y().error(), mark.y().value() / 2) : 0);
  }

  private static double high(Mark mark) {
    return mark.y().value()
        + (mark.y().error() > 0 ? Math.min(mark.y().error(), mark.y().value()) : 0);
  }

  private void signs(List<Mark> signed, int shape, int size) {
    if (!signed.isEmpty()) {
      layers.add(
          map(
              "geom",
              "point",
              "data",
              positions(signed),
              "mapping",
              map("x", "x", "y", "y"),
              "shape",
              shape,
              "size",
              size,
              "color",
              "black"));
    }
  }

  private static Map<String, Object> positions(List<Mark> marks) {
    return map(
        "panel",
        marks.stream().map(mark -> plain(mark.panel())).toList(),
        "x",
        marks.stream().map(Mark::x).toList(),
        "y",
        marks.stream().map(mark -> mark.y().value()).toList());
  }

  /** Colours follow the logarithm, so that twice as fast and half as fast are equally strong. */
  private void tiles() {
    List<Double> logs =
        marks.stream().map(mark -> Math.log(mark.y().value()) / Math.log(2)).toList();
    double reach = Math.ceil(logs.stream().mapToDouble(Math::abs).reduce(1, Math::max));
    List<Double> breaks = List.of(-reach, 0.0, reach);
    data.put("x", marks.stream().map(mark -> Text.size(mark.x())).toList());
    data.put("log", logs);
    data.put(
        "text",
        marks.stream().map(mark -> Text.brief(mark.y().value()) + Text.mark(mark.y())).toList());
    layers.add(map("geom", "tile", "mapping", map("x", "x", "y", "series", "fill", "log")));
    layers.add(
        map(
            "geom",
            "text",
            "mapping",
            map("x", "x", "y", "series", "label", "text"),
            "size",
            5.5,
            "color",
            "black"));
    scales.add(discrete("x", labels.x(), levels(mark -> LegendEntry.size((int) mark.x()))));
    scales.add(discrete("y", labels.colour(), levels(Mark::colour)));
    scales.add(
        map(
            "aesthetic",
            "fill",
            "name",
            labels.y(),
            "scale_mapper_kind",
            "color_gradient2",
            "low",
            "#E69F00",
            "mid",
            "#FFFFFF",
            "high",
            "#3D9BD6",
            // Lets-Plot widens a lone value by a half, and fails if that passes the limits.
            "limits",
            List.of(-reach - 0.5, reach + 0.5),
            "breaks",
            breaks,
            "labels",
            breaks.stream().map(log -> Csv.number(Math.pow(2, log))).toList()));
  }

  private List<String> levels(Function<Mark, LegendEntry> entry) {
    return marks.stream()
        .map(entry)
        .sorted(Comparator.comparingDouble(LegendEntry::rank))
        .map(each -> plain(each.label()))
        .distinct()
        .toList();
  }

  /** Returns values of x that lie far enough apart for their labels. */
  private List<Double> sizes() {
    TreeSet<Double> all = new TreeSet<>(marks.stream().map(Mark::x).toList());
    double step = Math.pow(all.last() / all.first(), 1.0 / MOST_BREAKS);
    List<Double> breaks = new ArrayList<>();
    for (Double x = all.first(); x != null; x = all.higher(x * step)) {
      breaks.add(x);
    }
    return breaks;
  }

  /** Returns round values within the range of y: the powers of ten, or finer if those are few. */
  private static List<Double> decades(SortedSet<Double> all) {
    double span = Math.log10(all.last() / all.first());
    List<Integer> steps = span > 3 ? List.of(1) : span > 2 ? List.of(1, 3) : List.of(1, 2, 5);
    List<Double> breaks = new ArrayList<>();
    for (int power = (int) Math.floor(Math.log10(all.first())); ; power++) {
      for (int step : steps) {
        double value = Csv.round(step * Math.pow(10, power), 1);
        if (value > all.last()) {
          return breaks.size() > 1
              ? breaks
              : List.of(Csv.round(all.first(), 2), Csv.round(all.last(), 2));
        }
        if (value >= all.first()) {
          breaks.add(value);
        }
      }
    }
  }

  private static Map<String, Object> logarithmic(
      String axis, String name, List<Double> breaks, DoubleStream values) {
    var range = values.summaryStatistics();
    double margin = Math.max(1.06, Math.pow(range.getMax() / range.getMin(), 0.04));
    return map(
        "aesthetic",
        axis,
        "name",
        name,
        "trans",
        "log10",
        "limits",
        List.of(range.getMin() / margin, range.getMax() * margin),
        "breaks",
        breaks,
        "labels",
        breaks.stream().map(Text::size).toList());
  }

  private static Map<String, Object> discrete(String axis, String name, List<String> values) {
    return map("aesthetic", axis, "name", name, "discrete", true, "limits", values);
  }

  private static Map<String, Object> manual(
      String aesthetic, String name, List<String> keys, List<?> values) {
    Map<String, Object> scale = discrete(aesthetic, name, keys);
    scale.put(
        "values",
        IntStream.range(0, keys.size()).mapToObj(i -> values.get(i % values.size())).toList());
    return scale;
  }

  /** Lets-Plot would read links and formulas in a label. */
  private static String plain(String text) {
    return text.replace('<', '‹').replace('>', '›').replace('\\', '∖');
  }

  /** Lets-Plot changes the maps that it is given. */
  private static Map<String, Object> map(Object... keysAndValues) {
    Map<String, Object> map = new HashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }
}
