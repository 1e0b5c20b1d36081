package org.overlapsave.io;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.overlapsave.Hit;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;

/** Writes the hits of a search as CSV. Its cells are numbers, so none needs quoting. */
public final class HitWriter {
  private final Writer out;
  private final Post statistic;
  private final Precision precision;
  private boolean started;

  public HitWriter(Writer out, Post statistic, Precision precision) {
    this.out = out;
    this.statistic = statistic;
    this.precision = precision;
  }

  /** The first call writes the header too. */
  public void write(List<Hit> hits) throws IOException {
    if (!started) {
      out.write("filter,sample," + statistic.label() + "\n");
      started = true;
    }
    for (Hit hit : hits) {
      out.write(
          hit.filter()
              + ","
              + hit.sample()
              + ","
              + TextWriter.digits(hit.value(), precision)
              + "\n");
    }
  }
}
