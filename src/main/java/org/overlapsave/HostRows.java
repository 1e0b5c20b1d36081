package org.overlapsave;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Bank;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Makes and checks rows in the caller's memory. */
final class HostRows {
  private static final int MOST_PARTS = Integer.MAX_VALUE - 8;

  /** Clearing this many bytes is worth a thread. */
  private static final int THREAD_BYTES = 4 << 20;

  /** What a row counts for when rows are shared out, since each costs a few misses of the cache. */
  private static final int ROW_BYTES = 256;

  /** Stands for memory whose identity is not known, or does not matter. */
  private enum Unseen {
    NATIVE,
    ANY_ARRAY,
    OTHER_ARRAY
  }

  private HostRows() {}

  static List<Samples> allocate(SampleType type, int rows, long length) {
    if (length * type.parts() > MOST_PARTS) {
      throw new InputException("%d samples do not fit in an array; use an OutputSink", length);
    }
    Samples[] result = new Samples[rows];
    Parallel.forEach(
        rows,
        (int) Math.min(Parallel.CORES, rows * length * type.bytes() / THREAD_BYTES),
        row -> result[row] = Samples.allocate(type, (int) length));
    return List.of(result);
  }

  static List<Samples> of(float[][] rows, boolean complex) {
    return Arrays.stream(rows)
        .map(row -> complex ? Samples.complex(row) : Samples.real(row))
        .toList();
  }

  static List<Samples> of(double[][] rows, boolean complex) {
    return Arrays.stream(rows)
        .map(row -> complex ? Samples.complex(row) : Samples.real(row))
        .toList();
  }

  /** {@return the channels of a signal, which must have one type and one length} */
  static List<Samples> channels(List<Samples> given) {
    List<Samples> channels = List.copyOf(given);
    if (channels.isEmpty()) {
      throw new InputException("a signal needs at least one channel");
    }
    Samples first = channels.get(0);
    for (int c = 1; c < channels.size(); c++) {
      Samples other = channels.get(c);
      if (other.length() != first.length() || other.type() != first.type()) {
        throw new InputException(
            "channel %d has %d samples of %s, and channel 0 has %d of %s; pad the channels with"
                + " zeros to one length and give them one type, or make a call for each",
            c, other.length(), other.type().label(), first.length(), first.type().label());
      }
    }
    return channels;
  }

  /**
   * {@return the channels, or copies of those that writing the output might change} Only a writable
   * view of an array tells which memory it shows.
   */
  static List<Samples> apart(List<Samples> channels, List<Samples> output) {
    Set<Object> read = Collections.newSetFromMap(new IdentityHashMap<>(channels.size()));
    channels.forEach(channel -> read.add(memoryOf(channel)));
    // Arrays are equal only to themselves. Of those that are written, only the few that are read
    // matter.
    Set<Object> written = ConcurrentHashMap.newKeySet();
    forEach(
        output,
        row -> {
          Object memory = memoryOf(row);
          Object noted =
              memory instanceof Unseen || read.contains(memory) ? memory : Unseen.OTHER_ARRAY;
          if (!written.contains(noted)) {
            written.add(noted);
          }
        });
    boolean onHeap = written.size() > (written.contains(Unseen.NATIVE) ? 1 : 0);
    Samples[] safe = channels.toArray(Samples[]::new);
    for (int c = 0; c < safe.length; c++) {
      Object memory = memoryOf(safe[c]);
      boolean shared =
          memory == Unseen.ANY_ARRAY
              ? onHeap
              : written.contains(memory)
                  || (memory != Unseen.NATIVE && written.contains(Unseen.ANY_ARRAY));
      if (shared) {
        safe[c] = Samples.allocate(safe[c].type(), safe[c].length());
        channels.get(c).copyTo(safe[c]);
      }
    }
    return Arrays.asList(safe);
  }

  private static Object memoryOf(Samples row) {
    Buffer buffer = row.buffer();
    if (buffer.hasArray()) {
      return buffer.array();
    }
    return buffer.isDirect() ? Unseen.NATIVE : Unseen.ANY_ARRAY;
  }

  /** Visits rows, on all cores if there are thousands. */
  static void forEach(List<Samples> rows, Consumer<Samples> visit) {
    Blocks.forEach(
        ROW_BYTES,
        1,
        rows.size(),
        (unused, from, count) -> {
          for (int i = from; i < from + count; i++) {
            visit.accept(rows.get(i));
          }
        });
  }

  static void checkCount(Bank bank, int rows, int channels) {
    int needed = bank.rows(channels);
    if (rows != needed) {
      String each =
          channels == 1 && bank.shifts() == 1
              ? "filters"
              : "combinations of channel, filter and shift";
      throw new InputException(
          "the output needs a row for each of %d %s, but has %d", needed, each, rows);
    }
  }

  static void check(SampleType type, int length, SampleType neededType, long needed) {
    if (type != neededType || length != needed) {
      throw new InputException(
          "a row of output needs %d samples of %s, but has %d of %s",
          needed, neededType.label(), length, type.label());
    }
  }
}
