package org.overlapsave.io;

import java.io.IOException;
import org.overlapsave.model.FilterSource;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A bank that stays in its file, however large it is. */
record StoredFilters(SampleFile file, SampleFile.RowReader reader, SampleType type)
    implements FilterSource {
  private static final int LONGEST = 1 << 23;
  private static final int BLOCK = 1 << 14;

  static StoredFilters of(OpenInput input, SampleFile file, Precision precision)
      throws IOException {
    String name = file.store().name();
    if (file.lengths().getMax() > LONGEST) {
      throw new InputException(
          "%s has a filter of %d taps, and the limit is %d; does it need --filter-count, or is it the signal, which comes first?",
          name, file.lengths().getMax(), LONGEST);
    }
    boolean narrows = file.mayExceed(precision);
    if (narrows && file.textPeak() != null) {
      file.textPeak().requireSingle(name, "the filters");
    }
    boolean complex = file.encoding().complex();
    SampleType kept = SampleType.of(narrows ? Precision.DOUBLE : precision, complex);
    SampleFile rows = input.inRowOrder(file, kept);
    return new StoredFilters(rows, rows.reader(), SampleType.of(precision, complex));
  }

  @Override
  public int count() {
    return file.rows();
  }

  @Override
  public int length(int filter) {
    return (int) file.length(filter);
  }

  @Override
  public void read(int filter, Samples into) {
    if (!file.mayExceed(type.precision())) {
      reader.read(filter, 0, into);
      return;
    }
    Peak peak = new Peak("tap");
    Samples block =
        Samples.allocate(
            SampleType.of(Precision.DOUBLE, type.complex()), Math.min(BLOCK, into.length()));
    for (int done = 0; done < into.length(); done += BLOCK) {
      Samples wide = block.slice(0, Math.min(BLOCK, into.length() - done));
      reader.read(filter, done, wide);
      peak.see(wide);
      wide.copyTo(into.slice(done, wide.length()));
    }
    peak.requireSingle(file.store().name(), "filter " + filter);
  }
}
