package org.overlapsave;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The memory of a buffer. It is freed once it is closed and no call uses it. It does not refer to
 * its buffer, so that it can be closed when the buffer is no longer reachable.
 */
final class Allocation implements AutoCloseable {
  private final Set<Allocation> owner;
  private final List<Runnable> releases = new ArrayList<>();
  private int uses;
  private boolean closed;

  /** It is in {@code owner} until it is closed. */
  Allocation(Set<Allocation> owner) {
    this.owner = owner;
    owner.add(this);
  }

  /** Adds a block of memory, by the way to free it. */
  synchronized void add(Runnable release) {
    releases.add(release);
  }

  /**
   * Runs work that needs the memory. Uses are counted, not locked, so two banks cannot deadlock.
   */
  <T> T use(Supplier<T> work) {
    synchronized (this) {
      if (closed) {
        throw new IllegalStateException("the buffer is closed");
      }
      uses++;
    }
    try {
      return work.get();
    } finally {
      synchronized (this) {
        uses--;
        freeIfDone();
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    owner.remove(this);
    freeIfDone();
  }

  private void freeIfDone() {
    while (closed && uses == 0 && !releases.isEmpty()) {
      releases.remove(releases.size() - 1).run();
    }
  }
}
