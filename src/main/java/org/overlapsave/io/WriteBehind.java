package org.overlapsave.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.overlapsave.model.Samples;

/** Calls a sink on a thread of its own, one block at a time. Closing waits for the last. */
final class WriteBehind implements FrameSink, Closeable {
  private final FrameSink sink;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
  private long started;

  WriteBehind(FrameSink sink) {
    this.sink = sink;
  }

  /** {@return the number of blocks that were handed to the sink} */
  long started() {
    return started;
  }

  /** Returns once the block before is written. The rows must stay as they are until the next is. */
  @Override
  public void write(List<Samples> rows, int count) throws IOException {
    await();
    if (count > 0) {
      started++;
      last = CompletableFuture.runAsync(() -> writeNow(rows, count), thread);
    }
  }

  private void writeNow(List<Samples> rows, int count) {
    try {
      sink.write(rows, count);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private void await() throws IOException {
    try {
      last.join();
    } catch (CompletionException e) {
      last = CompletableFuture.completedFuture(true);
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause() instanceof ReaderGoneException gone
            ? gone
            : new IOException(failure.getMessage(), failure);
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() throws IOException {
    thread.shutdown();
    await();
  }
}
