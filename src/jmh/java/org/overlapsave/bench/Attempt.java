package org.overlapsave.bench;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.internal.host.FileNames;
import org.overlapsave.internal.host.Locks;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.model.InputException;

/**
 * One process's place in a run's folder.
 *
 * @param recordFile where its record is
 * @param log where the grid's rows go
 * @param suffix what tells its shard's files from the others'
 */
record Attempt(Path folder, Path recordFile, RowLog log, String suffix) implements Closeable {
  private static final Path RESULTS = Path.of("results");

  /** Finds the folder that the run belongs in, and changes nothing. */
  static Path folderFor(SweepRequest request, RunRecord record) throws IOException {
    Path out = request.out();
    if (out != null) {
      Optional<String> conflict = conflict(out, record);
      if (conflict.isPresent()) {
        throw new InputException("cannot add to %s: %s; use another --out", out, conflict.get());
      }
      return out;
    }
    String name =
        FileNames.key(record.device() + "-" + request.preset().label()).replaceFirst("^-", "");
    Path folder = RESULTS.resolve(name);
    for (int number = 2; conflict(folder, record).isPresent(); number++) {
      folder = RESULTS.resolve(name + "-" + number);
    }
    return folder;
  }

  /** Takes the shard's file in that folder, and adds the record. */
  @SuppressWarnings("try")
  static Attempt begin(SweepRequest request, RunRecord record) throws IOException {
    Shard shard = request.shard();
    String suffix = shard.count() == 1 ? "" : "-" + shard.index() + "-of-" + shard.count();
    while (true) {
      Path folder = folderFor(request, record);
      try (Closeable lock = Locks.waitFor(Files.createDirectories(folder).resolve(".lock"))) {
        // A different run may have taken an empty folder since.
        if (conflict(folder, record).isEmpty()) {
          RowLog log = RowLog.open(folder.resolve("measurements" + suffix + ".csv"));
          try {
            return new Attempt(folder, record.addTo(folder, suffix), log, suffix);
          } catch (IOException | RuntimeException e) {
            log.close();
            throw e;
          }
        }
      } catch (AccessDeniedException | FileAlreadyExistsException e) {
        throw new InputException("cannot write in %s; name another folder with --out", folder);
      }
    }
  }

  RowLog openRoundLog() throws IOException {
    return RowLog.open(folder.resolve("rounds" + suffix + ".csv"));
  }

  private static Optional<String> conflict(Path folder, RunRecord record) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      return Optional.of("it is not a folder");
    }
    try {
      List<RunRecord> records = RunFolder.records(folder);
      // A shard that is starting writes its record before its rows, so look again after rows.
      if (records.isEmpty()
          && !RunFolder.measurements(folder).isEmpty()
          && RunFolder.records(folder).isEmpty()) {
        return Optional.of("it has rows, and no record of what produced them");
      }
      return records.stream()
          .map(record::differencesFrom)
          .filter(differences -> !differences.isEmpty())
          .findFirst()
          .map(differences -> "it holds a different run (" + String.join("; ", differences) + ")");
    } catch (InputException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void close() throws IOException {
    log.close();
  }
}
