package org.overlapsave.bench.command;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * Complex noise in files, the command that convolves them, and a check of its output. It reads and
 * writes the files with code of its own, so that a fault in the product's cannot cancel out.
 */
final class Workload {
  private static final SampleType TYPE = SampleType.CF32;
  private static final int TAPS = 257;
  private static final int PAST = TAPS / 2;
  private static final int STRETCH = 512;

  private final boolean text;
  private final Samples signal;
  private final List<Samples> filters;
  private final Path output;
  private final List<String> arguments = new ArrayList<>();

  /** Writes the input: text for {@code f}, or raw samples for {@code convolve}. */
  Workload(Path folder, boolean text, int length, int filterCount) throws IOException {
    this.text = text;
    signal = Noise.signal(TYPE, length, 1);
    filters = Noise.filters(TYPE, TAPS, filterCount, 1);
    String extension = text ? ".dat" : ".cf32";
    write(folder.resolve("signal" + extension), List.of(signal));
    write(folder.resolve("filters" + extension), filters);
    output = folder.resolve("output" + extension);
    arguments.add(text ? "f" : "convolve");
    List.of("signal", "filters", "output").forEach(name -> arguments.add(name + extension));
    arguments.addAll(
        text
            ? List.of("2048", "" + filterCount, "" + PAST)
            : List.of("--filter-count", "" + filterCount));
  }

  List<String> arguments() {
    return arguments;
  }

  Path output() {
    return output;
  }

  /** Checks the output's size, and both ends and the middle of every row. */
  void verify() throws IOException {
    int length = signal.length();
    List<Samples> rows = text ? parse() : map();
    for (int f = 0; f < filters.size(); f++) {
      for (int start : new int[] {0, length / 2, length - STRETCH}) {
        Samples expected =
            Direct.convolve(
                signal, filters.get(f), TAPS - 1 - PAST + start, STRETCH, Post.VALUE, 1);
        double error = Norms.squaredDistance(rows.get(f).slice(start, STRETCH), expected);
        require(
            Math.sqrt(error / Norms.squared(expected)) <= Precision.SINGLE.epsilon(),
            "filter " + f + " is wrong from sample " + start);
      }
    }
  }

  private List<Samples> map() throws IOException {
    long rowBytes = (long) signal.length() * TYPE.bytes();
    require(Files.size(output) == rowBytes * filters.size(), "its size is wrong");
    List<Samples> rows = new ArrayList<>();
    try (FileChannel file = FileChannel.open(output)) {
      for (int f = 0; f < filters.size(); f++) {
        ByteBuffer row = file.map(FileChannel.MapMode.READ_ONLY, f * rowBytes, rowBytes);
        rows.add(Samples.of(TYPE, row.order(ByteOrder.LITTLE_ENDIAN)));
      }
    }
    return rows;
  }

  private List<Samples> parse() throws IOException {
    List<Samples> rows = new ArrayList<>();
    try (BufferedReader lines = Files.newBufferedReader(output)) {
      for (int f = 0; f < filters.size(); f++) {
        Samples row = Samples.allocate(TYPE, signal.length());
        for (int n = 0; n < row.length(); n++) {
          String[] cells = String.valueOf(lines.readLine()).split(" ", -1);
          require(
              cells.length == 4 && cells[0].equals("" + f) && cells[1].equals("" + n),
              "a line is missing or misplaced");
          row.set(n, Float.parseFloat(cells[2]), Float.parseFloat(cells[3]));
        }
        String gap = lines.readLine();
        require(f + 1 == filters.size() ? gap == null : "".equals(gap), "a row is too long");
        rows.add(row);
      }
    }
    return rows;
  }

  private void write(Path file, List<Samples> rows) throws IOException {
    if (text) {
      try (Writer lines = Files.newBufferedWriter(file)) {
        for (Samples row : rows) {
          for (int n = 0; n < row.length(); n++) {
            lines.write((float) row.re(n) + " " + (float) row.im(n) + "\n");
          }
        }
      }
      return;
    }
    try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
      for (Samples row : rows) {
        ByteBuffer bytes = ByteBuffer.allocate(row.length() * TYPE.bytes());
        row.copyTo(Samples.of(TYPE, bytes.order(ByteOrder.LITTLE_ENDIAN)));
        while (bytes.hasRemaining()) {
          channel.write(bytes);
        }
      }
    }
  }

  private void require(boolean right, String otherwise) {
    if (!right) {
      throw new IllegalStateException(output + ": " + otherwise);
    }
  }
}
