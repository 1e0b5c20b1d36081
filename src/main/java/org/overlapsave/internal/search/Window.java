package org.overlapsave.internal.search;

/**
 * The output samples that are being searched, over some rows. It ends early if it turns out to have
 * more hits than the host should hold at once, and the next window takes the rest.
 */
final class Window {
  private final long from;
  private long to;

  Window(long from, long to) {
    this.from = from;
    this.to = to;
  }

  long from() {
    return from;
  }

  long to() {
    return to;
  }

  /** Ends it before a sample, but leaves it at least one. */
  void cut(long end) {
    to = Math.max(from + 1, Math.min(to, end));
  }
}
