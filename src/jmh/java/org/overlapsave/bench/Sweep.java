package org.overlapsave.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import org.overlapsave.analysis.Analysis;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.analysis.Measurement.Status;
import org.overlapsave.analysis.Measurement.Stop;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.sweep.Point;

/** Measures the points of a shard that its folder lacks, row by row, then analyses the folder. */
public final class Sweep {
  /** A device this many times slower than a typical one is not taken for a hung one. */
  private static final double SLOWEST = 30;

  private static final int POINTS_PER_COLLECTION = 2000;

  private final long startNanos = System.nanoTime();
  private final Request request;
  private final Class<?> workerMain;
  private final DeviceInfo device;
  private final List<Point> grid;

  /** Hears how a sweep is getting on. */
  public interface Listener {
    void note(String message);

    /** Says how many points are measured, and what share of the expected time that was. */
    void progress(int done, int total, int failed, double share);
  }

  /**
   * How a sweep ended.
   *
   * @param summary the analysis of the whole folder, for a terminal
   * @param failed the points of this shard that have failed and not succeeded since
   */
  public record Outcome(String summary, int failed) {}

  public Sweep(Request request) {
    this(request, Worker.class);
  }

  Sweep(Request request, Class<?> workerMain) {
    this.request = request;
    this.workerMain = workerMain;
    this.device = request.device().info();
    this.grid = request.grid().points();
  }

  /** Lists what {@link #run} would do, and writes no file. */
  public void dryRun(Appendable out, Listener listener) throws IOException {
    Path folder = Attempt.folderFor(request, Provenance.of(request, grid, Double.NaN));
    Agenda agenda = new Agenda(request.device(), request.shard().of(grid), folder);
    agenda.list(out);
    listener.note(heading(folder, agenda));
  }

  /**
   * Runs the sweep.
   *
   * @throws InterruptedException after Ctrl-C or SIGTERM, once the worker has ended
   */
  public Outcome run(Listener listener) throws IOException, InterruptedException {
    Path folder;
    int failed;
    try (Attempt attempt = Attempt.begin(request, Provenance.of(request, grid, Double.NaN))) {
      folder = attempt.folder();
      Agenda agenda = new Agenda(request.device(), request.shard().of(grid), folder);
      listener.note(heading(folder, agenda));
      for (Measurement skip : agenda.skips()) {
        attempt.log().append(skip);
      }
      failed = agenda.toMeasure().isEmpty() ? 0 : measure(agenda, attempt, listener);
    }
    return new Outcome(Analysis.run(List.of(folder), folder), failed);
  }

  private String heading(Path folder, Agenda agenda) {
    return device.name() + ", " + folder + ": " + agenda;
  }

  private int measure(Agenda agenda, Attempt attempt, Listener listener)
      throws IOException, InterruptedException {
    List<Point> points = agenda.toMeasure();
    double totalMs = points.stream().mapToDouble(this::expectedMs).sum();
    int done = 0;
    int failed = 0;
    try (Supervisor supervisor =
        new Supervisor(request, WorkerProcess.command(request, workerMain, attempt.folder()))) {
      try {
        double bandwidth = writeBandwidth(supervisor, attempt);
        listener.progress(0, points.size(), 0, 0);
        for (double doneMs = 0; done < points.size() && (done == 0 || inTime()); ) {
          if (done % POINTS_PER_COLLECTION == 0) {
            // Garbage would otherwise spread over a heap sized for the node. The worker is idle.
            System.gc();
          }
          Point point = points.get(done);
          Measurement row = measure(point, supervisor, bandwidth);
          attempt.log().append(row);
          failed += row.status() == Status.FAILED ? 1 : 0;
          doneMs += expectedMs(point);
          listener.progress(++done, points.size(), failed, doneMs / totalMs);
        }
      } catch (InterruptedException e) {
        listener.note(stopped("by a signal", points.size() - done));
        throw e;
      }
    }
    List<Point> left = points.subList(done, points.size());
    if (!left.isEmpty()) {
      listener.note(stopped("at the time limit", left.size()));
    }
    return failed + (int) left.stream().filter(agenda::failedBefore).count();
  }

  private boolean inTime() {
    return Duration.ofNanos(System.nanoTime() - startNanos).compareTo(request.timeLimit()) < 0;
  }

  private static String stopped(String how, int left) {
    return "Stopped " + how + " with " + left + " points left; the same command goes on from here.";
  }

  /** Takes the figure that the run has, so that its rows share one limit, or else measures it. */
  private double writeBandwidth(Supervisor supervisor, Attempt attempt)
      throws IOException, InterruptedException {
    OptionalDouble known =
        RunFolder.records(attempt.folder()).stream()
            .mapToDouble(RunRecord::writeBandwidth)
            .filter(Double::isFinite)
            .findFirst();
    while (known.isEmpty()) {
      Answer answer = supervisor.ask(Worker.BANDWIDTH, Duration.ofMinutes(1));
      if (answer.type() == Answer.Type.DONE) {
        known = OptionalDouble.of(Double.parseDouble(answer.text()));
      }
    }
    Provenance.of(request, grid, known.getAsDouble()).write(attempt.recordFile());
    return known.getAsDouble();
  }

  private Measurement measure(Point point, Supervisor supervisor, double bandwidth)
      throws IOException, InterruptedException {
    double longestMs = SLOWEST * expectedMs(point) + 2.0 * request.sampling().budgetMs();
    Answer answer = supervisor.ask(Worker.request(point), Duration.ofMillis((long) longestMs));
    if (answer.type() != Answer.Type.DONE) {
      return Measurement.failed(point, device.name(), answer.text(), Double.NaN);
    }
    Timing timing = Timing.fromLine(answer.text());
    double limitMs = point.of().leastBytes() / bandwidth * 1e3;
    return new Measurement(
        point,
        Status.OK,
        "",
        timing.deviceMs(),
        timing.deviceMsError(),
        timing.hostMs(),
        timing.runs(),
        timing.relError(),
        device.name(),
        timing.converged() ? Stop.CONVERGED : Stop.BUDGET,
        limitMs / timing.deviceMs());
  }

  private double expectedMs(Point point) {
    return Effort.expectedMs(point, device.kind());
  }
}
