package org.overlapsave.bench;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Reads a sweep's files as they are, with none of the merging that the analysis does. */
final class Rows {
  private Rows() {}

  static List<Map<String, String>> of(Path file) throws IOException {
    try (Reader text = Files.newBufferedReader(file)) {
      return CSVFormat.RFC4180.builder().setHeader().get().parse(text).stream()
          .map(CSVRecord::toMap)
          .toList();
    }
  }

  static List<String> column(Path file, String name) throws IOException {
    return of(file).stream().map(row -> row.get(name)).toList();
  }

  static int count(Path file) throws IOException {
    return Files.exists(file) ? Math.max(0, Files.readAllLines(file).size() - 1) : 0;
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
    while (!condition.call()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("waited in vain for " + what);
      }
      Thread.sleep(10);
    }
  }
}
