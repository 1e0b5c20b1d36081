package org.overlapsave.io.parts;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.overlapsave.Hit;
import org.overlapsave.io.HitWriter.HitColumns;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Named;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.table.Table;
import org.overlapsave.table.TableRow;

/** Reads back the hits of a part. */
final class HitReader {
  private HitReader() {}

  /** Passes on each hit, and returns the columns that they had. */
  static HitColumns read(PartFile part, Consumer<Hit> sink) throws IOException {
    try (Table table = Table.open(part.path(), Table.Comma.SEPARATOR)) {
      TableRow first = table.next();
      List<String> names = first == null ? List.of() : first.cells();
      int channel = names.indexOf("channel");
      int harmonics = names.indexOf("harmonics");
      int filter = names.indexOf("filter");
      int shift = names.indexOf("shift");
      int sample = names.indexOf("sample");
      int re = names.indexOf("re");
      int count = 0;
      for (TableRow row = table.next(); row != null; row = table.next(), count++) {
        sink.accept(
            new Hit(
                channel < 0 ? 0 : row.count(channel),
                harmonics < 0 ? 1 : row.count(harmonics),
                row.count(filter),
                shift < 0 ? 0 : row.number(shift),
                (long) row.number(sample),
                row.number(sample + 1),
                re < 0 ? Double.NaN : row.number(re),
                re < 0 ? Double.NaN : row.number(re + 1)));
      }
      if (first == null || count != part.hits() || Table.endsInMidLine(part.path())) {
        throw new InputException("it does not end with the last of its %d hits", part.hits());
      }
      return new HitColumns(
          channel >= 0,
          harmonics >= 0,
          shift >= 0,
          Named.parse(Post.class, first.text(sample + 1)),
          re >= 0,
          Named.parse(Precision.class, part.identity().get(Identity.PRECISION)));
    } catch (InputException e) {
      throw PartFile.damaged(part.path(), String.valueOf(e.getMessage()));
    }
  }
}
