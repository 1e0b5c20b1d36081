package org.overlapsave.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Samples;

/**
 * The frames of a signal that comes through a pipe.
 *
 * <p>A thread reads ahead into a ring. A block is handed over when it is full, or when its first
 * frame has waited a moment. So a fast source gives large blocks, and a slow one is not held up.
 */
final class Pipe implements FrameSource {
  private static final long LINGER_NANOS = 10_000_000;
  private static final int MOST_PER_READ = 1 << 16;

  private final String name;
  private final InputStream in;
  private final RowLayout layout;
  private final int frameBytes;
  private final byte[] ring;
  private long received;
  private long taken;
  private long wanted = Long.MAX_VALUE;
  private long oldest;
  private boolean ended;
  private @Nullable Exception failure;

  /** Starts reading, for blocks of up to so many frames. */
  Pipe(String name, InputStream in, RowLayout layout, int frames) {
    this.name = name;
    this.in = in;
    this.layout = layout;
    this.frameBytes = Math.toIntExact(layout.frameBytes());
    this.ring = new byte[Math.multiplyExact(frames, frameBytes)];
    Thread reader = new Thread(this::readAhead, "ols-pipe");
    reader.setDaemon(true);
    reader.start();
  }

  @Override
  public int read(List<Samples> rows) throws IOException {
    int count = (int) (await((long) rows.get(0).length() * frameBytes) / frameBytes);
    long first = taken / frameBytes;
    Frames.read(rows, count, (frames, at) -> decode(first + at, frames));
    release((long) count * frameBytes);
    return count;
  }

  /** Call it once {@link #read} has returned 0. */
  synchronized void requireCleanEnd() throws IOException {
    if (failure instanceof InputException bad) {
      throw bad;
    }
    if (failure != null) {
      throw new IOException("cannot read " + name + ": " + failure.getMessage(), failure);
    }
    if (received > taken) {
      throw new InputException(
          "%s stops inside sample %d, after %d of its %d bytes; all before it was processed",
          name, taken / frameBytes, received - taken, frameBytes);
    }
    if (taken / frameBytes < layout.length()) {
      throw new InputException(
          "%s is cut off: its header promises %d samples, and %d came; those were processed",
          name, layout.length(), taken / frameBytes);
    }
  }

  private void decode(long frame, Samples into) {
    int sampleBytes = layout.encoding().bytes();
    for (int done = 0, count; done < into.length(); done += count) {
      long index = frame * layout.rows() + done;
      int at = (int) (index * sampleBytes % ring.length);
      count = Math.min(into.length() - done, (ring.length - at) / sampleBytes);
      layout
          .encoding()
          .decode(
              ByteBuffer.wrap(ring, at, count * sampleBytes).slice(),
              into.slice(done, count),
              name,
              index);
    }
  }

  /** {@return the bytes to take, which are less than a frame only at the end} */
  private synchronized long await(long most) throws InterruptedIOException {
    try {
      wanted = frameBytes;
      while (!ended && received - taken < wanted) {
        wait();
      }
      wanted = Math.min(most, ring.length);
      long deadline = oldest + LINGER_NANOS;
      while (!ended && received - taken < wanted && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
      wanted = Long.MAX_VALUE;
      return Math.min(most, received - taken);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while reading " + name);
    }
  }

  private synchronized void release(long bytes) {
    taken += bytes;
    notifyAll();
  }

  private void readAhead() {
    long limit = layout.length() == RowLayout.UNKNOWN ? Long.MAX_VALUE : layout.bytes();
    Exception error = null;
    try {
      long total = 0;
      while (total < limit) {
        int at = (int) (total % ring.length);
        int count =
            in.read(ring, at, (int) Math.min(Math.min(room(), ring.length - at), limit - total));
        if (count < 0) {
          break;
        }
        total += count;
        receive(count);
      }
      if (total == limit) {
        requireNoMoreSamples();
      }
    } catch (IOException | RuntimeException e) {
      error = e;
    } catch (InterruptedException e) {
      error = new InterruptedIOException();
    } finally {
      end(error);
    }
  }

  /** Other chunks may follow a WAV file's samples. They start with a name, after any padding. */
  private void requireNoMoreSamples() throws IOException {
    String next = new String(in.readNBytes(5), StandardCharsets.ISO_8859_1);
    if (!next.matches("(?s)\\x00?([\\w ]{3}.*)?")) {
      throw new InputException(
          "%s has data after the %d samples that its header promises; only those were processed",
          name, layout.length());
    }
    in.transferTo(OutputStream.nullOutputStream());
  }

  private synchronized long room() throws InterruptedException {
    while (received - taken == ring.length) {
      wait();
    }
    return Math.min(MOST_PER_READ, ring.length - (received - taken));
  }

  private synchronized void receive(int bytes) {
    if (received - taken < frameBytes) {
      oldest = System.nanoTime();
    }
    received += bytes;
    if (received - taken >= wanted) {
      notifyAll();
    }
  }

  private synchronized void end(@Nullable Exception error) {
    failure = error;
    ended = true;
    notifyAll();
  }
}
