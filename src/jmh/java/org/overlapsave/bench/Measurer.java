package org.overlapsave.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.analysis.Measurement.Stop;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.sweep.Point;

/** Has workers measure the grid and then the rounds of one attempt, and writes each row. */
final class Measurer implements AutoCloseable {
  /** A device this many times slower than a typical one is not taken for a hung one. */
  private static final double SLOWEST = 30;

  /** Each failure has the rest of its batch sent again, so a batch is not the whole grid. */
  private static final int GRID_BATCH = 100;

  private static final int POINTS_PER_COLLECTION = 2000;

  private final SweepRequest request;
  private final Attempt attempt;
  private final Sweep.Listener listener;
  private final List<String> command;
  private final Supervisor supervisor;
  private final long startNanos;
  private double bandwidth = Double.NaN;
  private int measured;
  private int failed;
  private Tally tally = new Tally(0, 0);

  /** How far the grid, or the rounds, have come. */
  private static final class Tally {
    private final int total;
    private final double totalMs;
    private int done;
    private double doneMs;

    Tally(int total, double totalMs) {
      this.total = total;
      this.totalMs = totalMs;
    }
  }

  /** Starts no worker yet. {@code startNanos} is when the time limit began. */
  Measurer(
      SweepRequest request,
      Attempt attempt,
      Class<?> workerMain,
      Sweep.Listener listener,
      long startNanos) {
    this.request = request;
    this.attempt = attempt;
    this.listener = listener;
    this.startNanos = startNanos;
    command = WorkerProcess.command(request, workerMain, attempt.folder());
    supervisor = new Supervisor(request, command);
  }

  /** {@return the points that have failed and not succeeded since} */
  int failed() {
    return failed;
  }

  /** {@return the points left of the grid, or after it of the rounds} */
  int left() {
    return tally.total - tally.done;
  }

  void grid(Agenda agenda) throws IOException, InterruptedException {
    List<Point> points = agenda.toMeasure();
    tally = new Tally(points.size(), 0); // A signal during the builds leaves all of them.
    new KernelBuilds(request, command, points, this::beforeLimit).run(supervisor, listener);
    begin(points);
    for (int first = 0; first < points.size(); first += GRID_BATCH) {
      Batch batch =
          new Batch(
              Batch.SAMPLED, points.subList(first, Math.min(points.size(), first + GRID_BATCH)));
      for (Point left : batch.from(measure(batch, Measurement.GRID, attempt.log())).points()) {
        failed += agenda.failedBefore(left) ? 1 : 0;
      }
    }
  }

  /** Each round has a new worker, and with it a new context and new buffers. */
  void rounds(RoundAgenda agenda) throws IOException, InterruptedException {
    List<Point> open =
        IntStream.rangeClosed(1, request.rounds()).boxed().flatMap(agenda::open).toList();
    if (open.isEmpty()) {
      return;
    }
    listener.note(
        request.rounds() + " rounds of the leading points: " + open.size() + " to measure");
    begin(open);
    try (RowLog log = attempt.openRoundLog()) {
      for (int round = 1; round <= request.rounds(); round++) {
        supervisor.dismiss();
        for (Batch batch : agenda.batches(round)) {
          for (Point left : batch.from(measure(batch, round, log)).points()) {
            failed += agenda.failedBefore(round, left) ? 1 : 0;
          }
        }
      }
    }
  }

  /** Returns how many points it came to. A failure ends the worker's batch, so the rest is new. */
  private int measure(Batch batch, int round, RowLog log) throws IOException, InterruptedException {
    int index = 0;
    for (boolean running = false; index < batch.points().size() && inTime(); index++) {
      Point point = batch.points().get(index);
      WorkerAnswer answer =
          running
              ? supervisor.next(longest(point))
              : supervisor.ask(batch.from(index).toLine(), longest(point));
      record(point, round, answer, log);
      running = answer.type() == WorkerAnswer.Type.DONE;
    }
    return index;
  }

  private void begin(List<Point> points) throws IOException, InterruptedException {
    tally = new Tally(points.size(), points.stream().mapToDouble(this::expectedMs).sum());
    if (!points.isEmpty()) {
      if (Double.isNaN(bandwidth)) {
        bandwidth = writeBandwidth();
      }
      listener.progress(0, tally.total, failed, 0);
    }
  }

  private void record(Point point, int round, WorkerAnswer answer, RowLog log) throws IOException {
    Measurement row = row(point, round, answer);
    log.append(row);
    failed += row.ok() ? 0 : 1;
    tally.doneMs += expectedMs(point);
    listener.progress(++tally.done, tally.total, failed, tally.doneMs / tally.totalMs);
    if (measured++ % POINTS_PER_COLLECTION == 0) {
      // Garbage would otherwise spread over a heap sized for the node.
      System.gc();
    }
  }

  private Measurement row(Point point, int round, WorkerAnswer answer) {
    String device = request.device().info().name();
    if (answer.type() != WorkerAnswer.Type.DONE) {
      return Measurement.failed(point, device, answer.text(), round);
    }
    Timing timing = Timing.fromLine(answer.text());
    Stop stop = timing.converged() ? Stop.CONVERGED : Stop.BUDGET;
    double limitMs = request.catalog().leastBytes(point.of()) / bandwidth * 1e3;
    return new Measurement(
        point,
        Status.OK,
        "",
        timing.deviceMs(),
        timing.deviceMsError(),
        timing.hostMs(),
        timing.runs(),
        timing.relError(),
        device,
        round == Measurement.GRID ? stop : null,
        limitMs / timing.deviceMs(),
        round);
  }

  /** Takes the figure that the run has, so that its rows share one limit, or else measures it. */
  private double writeBandwidth() throws IOException, InterruptedException {
    OptionalDouble known =
        RunFolder.records(attempt.folder()).stream()
            .mapToDouble(RunRecord::writeBandwidth)
            .filter(Double::isFinite)
            .findFirst();
    while (known.isEmpty()) {
      WorkerAnswer answer = supervisor.ask(Worker.BANDWIDTH, Duration.ofMinutes(1));
      if (answer.type() == WorkerAnswer.Type.DONE) {
        known = OptionalDouble.of(Double.parseDouble(answer.text()));
      }
    }
    Provenance.of(request, request.grid().points(), known.getAsDouble())
        .write(attempt.recordFile());
    return known.getAsDouble();
  }

  /** Every attempt measures at least one point, so that repeating it comes to an end. */
  private boolean inTime() {
    return measured == 0 || beforeLimit();
  }

  private boolean beforeLimit() {
    return Duration.ofNanos(System.nanoTime() - startNanos).compareTo(request.timeLimit()) < 0;
  }

  private Duration longest(Point point) {
    return Duration.ofMillis(
        (long) (SLOWEST * expectedMs(point) + 2.0 * request.sampling().budgetMs()));
  }

  private double expectedMs(Point point) {
    return Effort.expectedMs(point, request.device().info().kind());
  }

  @Override
  public void close() {
    supervisor.close();
  }
}
