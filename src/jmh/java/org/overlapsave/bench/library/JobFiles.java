package org.overlapsave.bench.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.overlapsave.Hit;
import org.overlapsave.bench.command.WorkFolder;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * A problem as files of under 2 GiB in a scratch folder, and as the arguments of {@code ols} that
 * work on them. The signal is raw, with its channels interleaved as in a recording.
 */
final class JobFiles implements AutoCloseable {
  private final Problem problem;
  private final @Nullable ThresholdSearch search;
  private final SampleType outputType;
  private final WorkFolder folder = new WorkFolder();
  private final Path output;
  private final List<String> arguments = new ArrayList<>();

  /** The job is a convolution if there is no search. */
  JobFiles(Problem problem, @Nullable ThresholdSearch search) throws IOException {
    Dimensions size = problem.size();
    this.problem = problem;
    this.search = search;
    this.outputType = size.operation().output();
    this.output = folder.path().resolve("output." + (search == null ? outputType.label() : "csv"));
    arguments.addAll(
        List.of(
            search == null ? "convolve" : "detect",
            writeSignal().toString(),
            writeFilters().toString(),
            "--channels=" + size.channels(),
            "--mode=" + size.mode().label(),
            "--decimate=" + size.decimation()));
    if (problem.device() != null) {
      arguments.add("--device=" + problem.device());
    }
    if (search == null) {
      arguments.addAll(List.of("--post=" + size.post().label(), output.toString()));
    } else {
      String thresholds =
          DoubleStream.of(search.thresholds())
              .mapToObj(String::valueOf)
              .collect(Collectors.joining(","));
      arguments.addAll(List.of("--threshold=" + thresholds, "--out=" + output));
    }
  }

  List<String> arguments() {
    return List.copyOf(arguments);
  }

  /** {@return the time of the command from the JVM's start to its exit} */
  double commandMs() throws IOException, InterruptedException {
    long start = System.nanoTime();
    folder.ols(arguments);
    return (System.nanoTime() - start) / 1e6;
  }

  /** {@return the time to write as many bytes as the output has, and do nothing else} */
  double diskMs() throws IOException {
    long start = System.nanoTime();
    folder.fill(Files.size(output));
    return (System.nanoTime() - start) / 1e6;
  }

  /** Checks the output and deletes it, so that it cannot stand for the next. */
  void verify() throws IOException {
    try (FileChannel file = FileChannel.open(output, READ, StandardOpenOption.DELETE_ON_CLOSE)) {
      if (search != null) {
        search.verify(hits(file));
        return;
      }
      int length = problem.outputLength();
      Samples rows = map(file, MapMode.READ_ONLY, outputType, file.size());
      Problem.require(
          rows.length() == length * problem.size().rows(),
          "the file has " + rows.length() + " samples");
      problem.verify((row, from, count) -> rows.slice(row * length + from, count));
    }
  }

  private static List<Hit> hits(FileChannel file) throws IOException {
    CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
    try (CSVParser parser = format.parse(Channels.newReader(file, ISO_8859_1))) {
      return parser.stream().map(JobFiles::hit).toList();
    }
  }

  private static Hit hit(CSVRecord row) {
    return new Hit(
        row.isMapped("channel") ? Integer.parseInt(row.get("channel")) : 0,
        1,
        Integer.parseInt(row.get("filter")),
        0,
        Long.parseLong(row.get("sample")),
        Double.parseDouble(row.get("power")),
        Double.NaN,
        Double.NaN);
  }

  private Path writeSignal() throws IOException {
    Dimensions size = problem.size();
    Path path = folder.path().resolve("signal." + size.type().label());
    try (FileChannel file = FileChannel.open(path, CREATE_NEW, READ, WRITE)) {
      Samples frames = map(file, MapMode.READ_WRITE, size.type(), (long) size.signalBytes());
      Blocks.forEachIndex(
          frames.length(),
          i -> {
            Samples channel = problem.channels().get(i % size.channels());
            frames.set(i, channel.re(i / size.channels()), channel.im(i / size.channels()));
          });
    }
    return path;
  }

  /** NumPy's archive is the one binary format whose filters may differ in length. */
  private Path writeFilters() throws IOException {
    Path path = folder.path().resolve("filters.npz");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (int f = 0; f < problem.filters().size(); f++) {
        zip.putNextEntry(new ZipEntry("arr_" + f + ".npy"));
        zip.write(npy(problem.filters().get(f)));
      }
    }
    return path;
  }

  private static byte[] npy(Samples taps) {
    SampleType type = taps.type();
    String header =
        String.format(
            Locale.ROOT,
            "{'descr': '<%s%d', 'fortran_order': False, 'shape': (%d,)}\n",
            type.complex() ? "c" : "f",
            type.bytes(),
            taps.length());
    byte[] start =
        ("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(ISO_8859_1);
    ByteBuffer bytes = ByteBuffer.allocate(start.length + taps.length() * type.bytes());
    taps.copyTo(Samples.of(type, bytes.put(start).order(ByteOrder.LITTLE_ENDIAN)));
    return bytes.array();
  }

  private static Samples map(FileChannel file, MapMode mode, SampleType type, long bytes)
      throws IOException {
    return Samples.of(type, file.map(mode, 0, bytes).order(ByteOrder.LITTLE_ENDIAN));
  }

  @Override
  public void close() throws IOException {
    folder.close();
  }
}
