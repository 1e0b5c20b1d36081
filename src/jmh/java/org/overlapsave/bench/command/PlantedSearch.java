package org.overlapsave.bench.command;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.overlapsave.internal.host.Parallel;

/**
 * Noise with events in it, the command that finds them, and a check of its hits. It writes the
 * files and sums the harmonics with code of its own, so that a fault in the product's cannot cancel
 * out. The noise has a power of 1, and each filter an energy of about 1.
 */
final class PlantedSearch {
  private static final int HEADER_BYTES = 128;
  private static final int FEWEST_EVENTS = 16;
  private static final double EVENT_POWER = 160;

  private final Size size;
  private final Path hits;
  private final List<FloatBuffer> channels;
  private final List<FloatBuffer> filters;
  private final List<Event> planted = new ArrayList<>();

  /** {@code taps} is odd, and {@code harmonics} is 1 or 8. */
  record Size(int channels, int length, int filters, int taps, int harmonics) {
    long bytes() {
      return 8L * channels * length + 8L * filters * taps;
    }
  }

  private record Event(int channel, int harmonics, int filter, int sample) {
    /** {@return where the k-th term of its sum lies} */
    Event harmonic(int k, int filters) {
      int centre = (filters - 1) / 2;
      return new Event(
          channel,
          1,
          centre + (int) Math.round((double) (filter - centre) * k / harmonics),
          (int) Math.round((double) sample * k / harmonics));
    }
  }

  PlantedSearch(Path folder, Size size) throws IOException {
    this.size = size;
    hits = folder.resolve("hits.csv");
    channels = noise(folder.resolve("signal.npy"), size.channels(), size.length(), 1);
    filters = noise(folder.resolve("bank.npy"), size.filters(), size.taps(), 1.0 / size.taps());
    int events = Math.max(FEWEST_EVENTS, size.channels());
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < events; i++) {
      plant(
          new Event(
              i % size.channels(),
              size.harmonics(),
              (int) ((size.filters() - 1L) * i / (events - 1)),
              random.nextInt(size.harmonics() * size.taps(), size.length() - size.taps())));
    }
  }

  /** Noise alone passes these thresholds in about one of a hundred searches. */
  List<String> arguments() {
    String search =
        size.harmonics() == 1 ? "--threshold 32" : "--harmonics 1,2,4,8 --threshold 32,36,42,52";
    return List.of(("detect signal.npy bank.npy --correlate --out hits.csv " + search).split(" "));
  }

  /** Checks that every event was found, and every hit's power against its definition. */
  int verify() throws IOException {
    List<String> lines = Files.readAllLines(hits);
    List<String> header = List.of(lines.get(0).split(",", -1));
    Set<Event> missed = new HashSet<>(planted);
    for (String line : lines.subList(1, lines.size())) {
      double[] cells = Arrays.stream(line.split(",", -1)).mapToDouble(Double::valueOf).toArray();
      Event hit =
          new Event(
              size.channels() == 1 ? 0 : (int) cells[header.indexOf("channel")],
              size.harmonics() == 1 ? 1 : (int) cells[header.indexOf("harmonics")],
              (int) cells[header.indexOf("filter")],
              (int) cells[header.indexOf("sample")]);
      double sum = 0;
      for (int k = 1; k <= hit.harmonics(); k++) {
        sum += power(hit.harmonic(k, size.filters()));
      }
      if (!(Math.abs(cells[header.indexOf("power")] / sum - 1) < 1e-4)) {
        throw new IllegalStateException("the hit " + line + " should have the power " + sum);
      }
      missed.remove(hit);
    }
    if (!missed.isEmpty()) {
      throw new IllegalStateException("the search missed " + missed);
    }
    Files.delete(hits);
    return lines.size() - 1;
  }

  private void plant(Event event) {
    planted.add(event);
    float amplitude = (float) Math.sqrt(EVENT_POWER / event.harmonics());
    FloatBuffer x = channels.get(event.channel());
    for (int k = 1; k <= event.harmonics(); k++) {
      Event at = event.harmonic(k, size.filters());
      FloatBuffer h = filters.get(at.filter());
      int start = 2 * (at.sample() - size.taps() / 2);
      for (int i = 0; i < h.limit(); i++) {
        x.put(start + i, x.get(start + i) + amplitude * h.get(i));
      }
    }
  }

  private double power(Event at) {
    FloatBuffer x = channels.get(at.channel());
    FloatBuffer h = filters.get(at.filter());
    int start = 2 * (at.sample() - size.taps() / 2);
    double re = 0;
    double im = 0;
    for (int i = Math.max(0, -start); i < Math.min(h.limit(), x.limit() - start); i += 2) {
      re += (double) x.get(start + i) * h.get(i) + (double) x.get(start + i + 1) * h.get(i + 1);
      im += (double) x.get(start + i + 1) * h.get(i) - (double) x.get(start + i) * h.get(i + 1);
    }
    return re * re + im * im;
  }

  /** The rows are mapped, since writes to one file take turns and page faults do not. */
  private static List<FloatBuffer> noise(Path file, int count, int length, double power)
      throws IOException {
    String array =
        "{'descr': '<c8', 'fortran_order': False, 'shape': (" + count + ", " + length + "), }";
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    header.put((byte) 0x93).put("NUMPY\1\0".getBytes(US_ASCII)).putShort((short) 118);
    header.put("%-117s\n".formatted(array).getBytes(US_ASCII));
    List<FloatBuffer> rows = new ArrayList<>();
    try (FileChannel out = FileChannel.open(file, CREATE_NEW, READ, WRITE)) {
      out.write(header.flip());
      for (long row = 0; row < count; row++) {
        ByteBuffer bytes =
            out.map(FileChannel.MapMode.READ_WRITE, HEADER_BYTES + 8 * row * length, 8L * length);
        rows.add(bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer());
      }
    }
    // A number that is uniform from -a to a has the power a^2 / 3, and a sample has two.
    float step = (float) Math.sqrt(1.5 * power) / Integer.MAX_VALUE;
    Parallel.forEach(
        count,
        row -> {
          SplittableRandom random = new SplittableRandom(((long) length << 32) + row);
          FloatBuffer parts = rows.get(row);
          for (int i = 0; i < 2 * length; i += 2) {
            long bits = random.nextLong();
            parts.put(i, step * (int) bits).put(i + 1, step * (int) (bits >> 32));
          }
        });
    return rows;
  }
}
