package org.overlapsave.bench;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.overlapsave.analysis.Analysis;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.Point;

/**
 * Measures the points of a shard that its folder lacks, and then their rounds, row by row. Then it
 * analyses the folder.
 */
public final class Sweep {

  private final long startNanos = System.nanoTime();
  private final SweepRequest request;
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
  public record Ending(String summary, int failed) {}

  public Sweep(SweepRequest request) {
    this(request, Worker.class);
  }

  Sweep(SweepRequest request, Class<?> workerMain) {
    this.request = request;
    this.workerMain = workerMain;
    this.device = request.device().info();
    this.grid = request.grid().points();
  }

  /** Lists what {@link #run} would do, and writes no file. */
  public void dryRun(Appendable out, Listener listener) throws IOException {
    Path folder = Attempt.folderFor(request, Provenance.of(request, grid, Double.NaN));
    Agenda agenda = new Agenda(request, Sharding.pointsOf(request.shard(), grid), folder);
    agenda.list(out);
    listener.note(heading(folder, agenda));
  }

  /**
   * Runs the sweep.
   *
   * @throws InterruptedException after Ctrl-C or SIGTERM, once the worker has ended
   */
  public Ending run(Listener listener) throws IOException, InterruptedException {
    requireUserCodeToBuild();
    Path folder;
    int failed;
    try (Attempt attempt = Attempt.begin(request, Provenance.of(request, grid, Double.NaN))) {
      folder = attempt.folder();
      Agenda agenda = new Agenda(request, Sharding.pointsOf(request.shard(), grid), folder);
      listener.note(heading(folder, agenda));
      for (Measurement skip : agenda.skips()) {
        attempt.log().append(skip);
      }
      failed = measure(agenda, attempt, listener);
    }
    Analysis.AnalysisOptions options =
        new Analysis.AnalysisOptions(null, null, null, request.baseline());
    return new Ending(Analysis.run(List.of(folder), folder, options), failed);
  }

  /** A mistake in the user's code stops the sweep before its hash is in any run's record. */
  private void requireUserCodeToBuild() throws IOException, InterruptedException {
    Catalog catalog = request.catalog();
    Map<List<Object>, Point> firsts = new LinkedHashMap<>();
    for (Point point : grid) {
      List<Object> code = List.of(point.of().variant(), point.of().precision(), point.method());
      if (catalog.hasUserCode(point)
          && !firsts.containsKey(code)
          && catalog.obstacle(request.device(), point).isEmpty()) {
        firsts.put(code, point);
      }
    }
    Path reports = Path.of(System.getProperty("java.io.tmpdir"));
    try (Supervisor supervisor =
        new Supervisor(request, WorkerProcess.command(request, workerMain, reports))) {
      for (Point point : firsts.values()) {
        // Any other failure is met again in the grid, and gets its row there.
        WorkerAnswer answer = supervisor.ask(Worker.BUILD + Worker.request(point), Duration.ZERO);
        if (answer.type() == WorkerAnswer.Type.DONE && !answer.text().isEmpty()) {
          throw new InputException("%s", URLDecoder.decode(answer.text(), StandardCharsets.UTF_8));
        }
      }
    }
  }

  private String heading(Path folder, Agenda agenda) {
    return device.name() + ", " + folder + ": " + agenda;
  }

  private int measure(Agenda agenda, Attempt attempt, Listener listener)
      throws IOException, InterruptedException {
    try (Measurer measurer = new Measurer(request, attempt, workerMain, listener, startNanos)) {
      try {
        measurer.grid(agenda);
        if (measurer.left() == 0 && request.rounds() > 0) {
          List<Measurement> rows = RunFolder.measurements(attempt.folder());
          measurer.rounds(new RoundAgenda(agenda.points(), rows, request.sampling()));
        }
      } catch (InterruptedException e) {
        listener.note(stopped("by a signal", measurer.left()));
        throw e;
      }
      if (measurer.left() > 0) {
        listener.note(stopped("at the time limit", measurer.left()));
      }
      return measurer.failed();
    }
  }

  private static String stopped(String how, int left) {
    return "Stopped " + how + " with " + left + " points left; the same command goes on from here.";
  }
}
