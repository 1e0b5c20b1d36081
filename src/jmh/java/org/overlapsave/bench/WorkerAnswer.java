package org.overlapsave.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;

/**
 * A worker's reply, sent as one line. Drivers and a dying JVM write to the same stream, so a mark
 * tells it from their output.
 *
 * @param text the result, or else the reason; on one line
 */
record WorkerAnswer(Type type, String text) {
  private static final String MARK = "@ols ";

  enum Type {
    DONE,
    /** The device worked, and its result is wrong. */
    WRONG,
    /** The worker can no longer be trusted: an error often spoils a driver's context. */
    BROKEN
  }

  WorkerAnswer {
    text = text.strip().replaceAll("[\\s\\p{Cc}]+", " ");
  }

  void print() {
    System.out.writeBytes((MARK + type + " " + text + "\n").getBytes(UTF_8));
    System.out.flush();
  }

  static Optional<WorkerAnswer> in(String line) {
    int at = line.indexOf(MARK);
    if (at < 0) {
      return Optional.empty();
    }
    String[] parts = line.substring(at + MARK.length()).split(" ", 2);
    return Optional.of(new WorkerAnswer(Type.valueOf(parts[0]), parts[1]));
  }
}
