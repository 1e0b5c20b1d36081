package org.overlapsave.io;

import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.overlapsave.Hit;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;

/** Writes the hits of a search as CSV. Its cells are numbers, so none needs quoting. */
public final class HitWriter {
  private final Writer out;
  private final Map<String, Function<Hit, Object>> cells = new LinkedHashMap<>();
  private boolean started;

  /** Which columns there are beside {@code filter} and {@code sample}, and their digits. */
  public record HitColumns(
      boolean channel,
      boolean harmonics,
      boolean shift,
      Post statistic,
      boolean withValue,
      Precision precision) {}

  public HitWriter(Writer out, HitColumns columns) {
    this.out = out;
    Precision precision = columns.precision();
    if (columns.channel()) {
      cells.put("channel", Hit::channel);
    }
    if (columns.harmonics()) {
      cells.put("harmonics", Hit::harmonics);
    }
    cells.put("filter", Hit::filter);
    if (columns.shift()) {
      Map<Double, String> spelled = new HashMap<>();
      cells.put("shift", hit -> spelled.computeIfAbsent(hit.shift(), Recording::plain));
    }
    cells.put("sample", Hit::sample);
    cells.put(columns.statistic().label(), hit -> TextWriter.digits(hit.value(), precision));
    if (columns.withValue()) {
      cells.put("re", hit -> TextWriter.digits(hit.re(), precision));
      cells.put("im", hit -> TextWriter.digits(hit.im(), precision));
    }
  }

  /** The first call writes the header too. */
  public void write(List<Hit> hits) throws IOException {
    if (!started) {
      out.write(String.join(",", cells.keySet()) + "\n");
      started = true;
    }
    StringBuilder line = new StringBuilder();
    for (Hit hit : hits) {
      line.setLength(0);
      for (Function<Hit, Object> cell : cells.values()) {
        line.append(cell.apply(hit)).append(',');
      }
      line.setCharAt(line.length() - 1, '\n');
      out.append(line);
    }
  }
}
