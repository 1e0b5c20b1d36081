package org.overlapsave.io;

import java.io.IOException;
import java.io.Writer;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;

/** Writes the hits of a search as CSV. Its cells are numbers, so none needs quoting. */
public final class HitWriter {
  private final Writer out;
  private final Precision precision;

  /** Writes the header. */
  public HitWriter(Writer out, Post statistic, Precision precision) throws IOException {
    this.out = out;
    this.precision = precision;
    out.write("filter,sample," + statistic.label() + "\n");
  }

  public void add(int filter, long sample, double value) throws IOException {
    out.write(filter + "," + sample + "," + TextWriter.digits(value, precision) + "\n");
  }
}
