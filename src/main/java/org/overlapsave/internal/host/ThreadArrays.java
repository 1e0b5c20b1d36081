package org.overlapsave.internal.host;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** An array for each thread of a call or stream. A new one for each block would churn the heap. */
public final class ThreadArrays {
  private final Map<Thread, Samples> arrays = new ConcurrentHashMap<>();

  /** {@return samples of any content, until this thread asks again; the type never changes} */
  public Samples borrow(SampleType type, int count) {
    Samples array = arrays.get(Thread.currentThread());
    if (array == null || array.length() < count) {
      array = Samples.allocate(type, count);
      arrays.keySet().removeIf(thread -> !thread.isAlive());
      arrays.put(Thread.currentThread(), array);
    }
    return array.slice(0, count);
  }
}
