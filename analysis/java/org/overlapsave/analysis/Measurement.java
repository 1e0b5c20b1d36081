package org.overlapsave.analysis;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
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
 * @param round the round, from 1, or {@link #GRID} or {@link #MEAN}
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
    double limitShare,
    int round) {

  /** The round of a row that was measured with the whole grid. */
  public static final int GRID = 0;

  /** The round of a row that holds the mean of a point's rounds. */
  static final int MEAN = -1;

  /** How those two are written. The words are equally long, so that a cut one shows. */
  static final Map<Integer, String> ROUND_WORDS = Map.of(GRID, "grid", MEAN, "mean");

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

  private static final List<Object> FORMAT_1_COLUMNS =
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

  static final List<Object> COLUMNS = Csv.row(FORMAT_1_COLUMNS, Csv.CHANNEL_COLUMN, "round");

  /** The first line of a measurements file of format 1. */
  public static final String FORMAT_1_HEADER = Csv.line(FORMAT_1_COLUMNS);

  /** The first line of a measurements file, with its line break. */
  public static final String CSV_HEADER = Csv.line(COLUMNS);

  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}+");
  private static final int TIME_DIGITS = 7;
  private static final int ERROR_DIGITS = 3;
  private static final int SHARE_DECIMALS = 4;
  private static final double SHARE_STEPS = Math.pow(10, SHARE_DECIMALS);

  public Measurement {
    reason = oneLine(reason);
    device = oneLine(device);
  }

  /** {@return the row of a point that cannot run} */
  public static Measurement skipped(Point point, String device, String reason) {
    return untimed(point, Status.SKIPPED, reason, device, GRID);
  }

  /** {@return the row of a point that crashed, hung or was wrong} */
  public static Measurement failed(Point point, String device, String reason, int round) {
    return untimed(point, Status.FAILED, reason, device, round);
  }

  /** {@return the row as a line of CSV, with its line break, and without meaningless digits} */
  public String csvRow() {
    return Csv.line(rounded().cells());
  }

  Measurement rounded() {
    return new Measurement(
        point,
        status,
        reason,
        Csv.round(deviceMs, TIME_DIGITS),
        Csv.round(deviceMsError, ERROR_DIGITS),
        Csv.round(hostMs, TIME_DIGITS),
        runs,
        Csv.round(relError, ERROR_DIGITS),
        device,
        stop,
        Math.rint(limitShare * SHARE_STEPS) / SHARE_STEPS,
        round);
  }

  /** Returns the cells with every digit that was read. */
  List<Object> cells() {
    return Csv.row(
        Csv.cells(point),
        status,
        reason,
        deviceMs,
        deviceMsError,
        hostMs,
        runs == 0 ? "" : runs,
        relError,
        device,
        stop == null ? "" : stop,
        Double.isFinite(limitShare)
            ? BigDecimal.valueOf(limitShare).setScale(SHARE_DECIMALS, RoundingMode.HALF_EVEN)
            : "",
        point.of().channelCount(),
        ROUND_WORDS.getOrDefault(round, String.valueOf(round)));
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
            limitShare,
            round);
  }

  Estimate time() {
    return new Estimate(deviceMs, deviceMsError);
  }

  boolean ofOneRound() {
    return round > GRID;
  }

  boolean fromRounds() {
    return round == MEAN;
  }

  /** {@return whether the row has a time} */
  public boolean ok() {
    return status == Status.OK;
  }

  static String oneLine(String text) {
    return text.isEmpty() ? text : CONTROL.matcher(text).replaceAll(" ").strip();
  }

  private static Measurement untimed(
      Point point, Status status, String reason, String device, int round) {
    double none = Double.NaN;
    return new Measurement(
        point, status, reason, none, none, none, 0, none, device, null, none, round);
  }
}
