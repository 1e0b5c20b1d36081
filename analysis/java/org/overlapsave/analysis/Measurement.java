package org.overlapsave.analysis;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Named;
import org.overlapsave.sweep.Point;

/**
 * One row of a measurements file. A number that is not known is NaN. Text is kept to one line, so
 * that a row is a line.
 *
 * @param reason why the point was skipped or failed
 * @param deviceMs the mean time on the device's clock
 * @param deviceMsError the half-width of its 95% interval
 * @param hostMs JMH's score for the same call
 * @param runs the number of timed runs
 * @param relError the relative L2 error of the samples that were verified
 * @param stop why sampling ended, if it took place
 * @param limitShare the time to move the case's least bytes at the write bandwidth, over deviceMs
 */
public record Measurement(
    Point point,
    Status status,
    String reason,
    double deviceMs,
    double deviceMsError,
    double hostMs,
    int runs,
    double relError,
    String device,
    @Nullable Stop stop,
    double limitShare) {

  /** What became of a point. */
  public enum Status implements Named {
    OK,
    SKIPPED,
    FAILED
  }

  /** Why sampling ended. */
  public enum Stop implements Named {
    /** The error is small enough. */
    CONVERGED,
    /** The time for one point is spent. */
    BUDGET
  }

  static final List<Object> COLUMNS =
      Csv.row(
          Csv.POINT_COLUMNS,
          "status",
          "reason",
          "device_ms",
          "device_ms_error",
          "host_ms",
          "runs",
          "rel_error",
          "device",
          "stop",
          "limit_share");

  /** The first line of a measurements file, with its line break. */
  public static final String CSV_HEADER = Csv.line(COLUMNS);

  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}+");
  private static final int TIME_DIGITS = 7;
  private static final int ERROR_DIGITS = 3;
  private static final int SHARE_DECIMALS = 4;

  public Measurement {
    reason = oneLine(reason);
    device = oneLine(device);
  }

  /** {@return the row of a point that cannot run} */
  public static Measurement skipped(Point point, String device, String reason) {
    return untimed(point, Status.SKIPPED, reason, Double.NaN, device);
  }

  /** {@return the row of a point that crashed or hung (relError is NaN), or was wrong} */
  public static Measurement failed(Point point, String device, String reason, double relError) {
    return untimed(point, Status.FAILED, reason, relError, device);
  }

  /** {@return the row as a line of CSV, with its line break, and without meaningless digits} */
  public String csvRow() {
    return Csv.line(
        cells(
            Csv.round(deviceMs, TIME_DIGITS),
            Csv.round(deviceMsError, ERROR_DIGITS),
            Csv.round(hostMs, TIME_DIGITS),
            Csv.round(relError, ERROR_DIGITS)));
  }

  /** Returns the cells with every digit that was read. */
  List<Object> cells() {
    return cells(deviceMs, deviceMsError, hostMs, relError);
  }

  private List<Object> cells(double time, double timeError, double hostTime, double error) {
    return Csv.row(
        Csv.cells(point),
        status,
        reason,
        time,
        timeError,
        hostTime,
        runs == 0 ? "" : runs,
        error,
        device,
        stop == null ? "" : stop,
        // A fixed width shows a reader whether the last cell of a file is whole.
        Double.isFinite(limitShare)
            ? BigDecimal.valueOf(limitShare).setScale(SHARE_DECIMALS, RoundingMode.HALF_EVEN)
            : "");
  }

  Measurement on(String name) {
    return name.equals(device)
        ? this
        : new Measurement(
            point,
            status,
            reason,
            deviceMs,
            deviceMsError,
            hostMs,
            runs,
            relError,
            name,
            stop,
            limitShare);
  }

  boolean ok() {
    return status == Status.OK;
  }

  static String oneLine(String text) {
    return text.isEmpty() ? text : CONTROL.matcher(text).replaceAll(" ").strip();
  }

  private static Measurement untimed(
      Point point, Status status, String reason, double relError, String device) {
    double none = Double.NaN;
    return new Measurement(
        point, status, reason, none, none, none, 0, relError, device, null, none);
  }
}
