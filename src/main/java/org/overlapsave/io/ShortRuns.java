package org.overlapsave.io;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.overlapsave.model.Samples;

/**
 * Reads or writes a store for threads that take many short rows one after another. A call to the
 * system for each would cost more than their convolution, so each thread has a window on the store.
 */
final class ShortRuns {
  private static final int SHORT = 1 << 10;
  private static final int WINDOW = 1 << 13;

  private final SampleStore store;
  private final Map<Thread, RunWindow> windows = new ConcurrentHashMap<>();

  ShortRuns(SampleStore store) {
    this.store = store;
  }

  /** As {@link SampleStore#read(long, Samples)}. All calls must ask for one type. */
  void read(long index, Samples into) {
    int length = into.length();
    if (length > SHORT) {
      store.read(index, into);
      return;
    }
    RunWindow window = window(into);
    if (index < window.start || index + length > window.end()) {
      // Only a reader that has come to the window's end is likely to go on from there.
      boolean onward = index >= window.start && index <= window.end();
      window.start = index;
      window.count = 0;
      int count = (int) Math.min(onward ? WINDOW : length, store.layout().samples() - index);
      store.read(index, window.samples.slice(0, count));
      window.count = count;
    }
    window.samples.slice((int) (index - window.start), length).copyTo(into);
  }

  /**
   * As {@link SampleStore#write(long, Samples)}, but some samples are held until {@link #flush}.
   */
  void write(long index, Samples from) {
    int length = from.length();
    if (length > SHORT) {
      store.write(index, from);
      return;
    }
    RunWindow window = window(from);
    if (index != window.end() || window.count + length > WINDOW) {
      drain(window);
      window.start = index;
    }
    from.copyTo(window.samples.slice(window.count, length));
    window.count += length;
  }

  /** Call it when all threads have finished writing. */
  void flush() {
    windows.values().forEach(this::drain);
  }

  private void drain(RunWindow window) {
    store.write(window.start, window.samples.slice(0, window.count));
    window.count = 0;
  }

  private RunWindow window(Samples like) {
    RunWindow window = windows.get(Thread.currentThread());
    if (window == null) {
      window = new RunWindow(Samples.allocate(like.type(), WINDOW));
      windows.put(Thread.currentThread(), window);
    }
    return window;
  }

  private static final class RunWindow {
    final Samples samples;
    long start;
    int count;

    RunWindow(Samples samples) {
      this.samples = samples;
    }

    long end() {
      return start + count;
    }
  }
}
