package org.overlapsave.io;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Precision;
import org.overlapsave.model.Samples;

/**
 * The rows that an input of any format holds.
 *
 * @param starts if the rows differ in length, the index of each and of the end; otherwise empty
 * @param hasRows whether the file has an axis for its rows, even if there is only one
 * @param textPeak for text, its largest number; for other formats null
 * @param remark what else a user should hear about how it was read, or nothing
 */
record SampleFile(
    SampleStore store,
    List<Long> starts,
    boolean hasRows,
    Recording recording,
    @Nullable Peak textPeak,
    String remark) {

  static SampleFile of(SampleStore store, boolean hasRows, Recording recording) {
    return new SampleFile(
        store, List.of(), hasRows || store.layout().rows() > 1, recording, null, "");
  }

  /** Cuts a store of one row at these indices, the last of which is its end. */
  static SampleFile cut(SampleStore whole, List<Long> starts) {
    int rows = starts.size() - 1;
    long length = starts.get(1);
    return IntStream.rangeClosed(0, rows).allMatch(row -> starts.get(row) == row * length)
        ? of(
            whole.as(new RowLayout(whole.layout().encoding(), rows, length, false)),
            true,
            Recording.UNKNOWN)
        : new SampleFile(whole, starts, true, Recording.UNKNOWN, null, "");
  }

  SampleFile with(SampleStore other) {
    return new SampleFile(other, starts, hasRows, recording, textPeak, remark);
  }

  SampleFile noting(@Nullable Peak peak, String text) {
    return new SampleFile(store, starts, hasRows, recording, peak, text);
  }

  Encoding encoding() {
    return store.layout().encoding();
  }

  boolean ragged() {
    return !starts.isEmpty();
  }

  int rows() {
    return ragged() ? starts.size() - 1 : store.layout().rows();
  }

  long length(int row) {
    return ragged() ? starts.get(row + 1) - starts.get(row) : store.layout().length();
  }

  LongSummaryStatistics lengths() {
    return IntStream.range(0, ragged() ? rows() : 1).mapToLong(this::length).summaryStatistics();
  }

  /** Fills {@code into} with a stretch of a row. Any thread may call it, always with one type. */
  @FunctionalInterface
  interface RowReader {
    void read(int row, long position, Samples into);
  }

  RowReader reader() {
    if (store.layout().interleaved()) {
      return store::read;
    }
    ShortRuns runs = new ShortRuns(store);
    return (row, position, into) ->
        runs.read((ragged() ? starts.get(row) : row * store.layout().length()) + position, into);
  }

  /** {@return whether the file asks for double precision, which text does not} */
  boolean needsDouble() {
    return textPeak == null && encoding().precision() == Precision.DOUBLE;
  }

  /** {@return whether its numbers may be out of a precision's range} */
  boolean mayExceed(Precision precision) {
    return precision == Precision.SINGLE && encoding().scalar() == Scalar.F8;
  }

  /** {@return one line that says what was read} */
  String summary(InputFile.Purpose purpose) {
    long longest = lengths().getMax();
    String samples =
        longest == RowLayout.UNKNOWN
            ? purpose.unit + "s as they come"
            : (ragged() ? lengths().getMin() + " to " : "")
                + InputFile.counted(longest, purpose.unit);
    boolean counts = rows() > 1 || purpose == InputFile.Purpose.FILTERS;
    return store.name()
        + ": "
        + (counts ? InputFile.counted(rows(), purpose.row) + " of " : "")
        + samples
        + ", "
        + (textPeak == null
            ? encoding().describe()
            : encoding().complex() ? "complex text" : "real text")
        + (recording.hasRate() ? ", " + Recording.plain(recording.rate()) + " Hz" : "")
        + (remark.isEmpty() ? "" : "; " + remark);
  }
}
