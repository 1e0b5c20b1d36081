package org.overlapsave.bench.library;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.overlapsave.bench.command.WorkFolder;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * A problem of one channel and one filter length through {@code ols convolve}, on raw files of
 * under 2 GiB in a scratch folder.
 */
final class CommandRun implements AutoCloseable {
  private final Problem problem;
  private final SampleType outputType;
  private final WorkFolder folder;

  CommandRun(Problem problem, SampleType outputType) throws IOException {
    this.problem = problem;
    this.outputType = outputType;
    this.folder = new WorkFolder();
  }

  /** {@return the time from the JVM's start to its exit, once the output has been verified} */
  double processMs() throws IOException, InterruptedException {
    Path output = folder.path().resolve("output." + outputType.label());
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "convolve",
                write("signal", problem.channels()).toString(),
                write("filters", problem.filters()).toString(),
                output.toString(),
                "--filter-count=" + problem.filters().size(),
                "--mode=" + problem.size().mode().label(),
                "--decimate=" + problem.size().decimation(),
                "--post=" + problem.size().post().label()));
    if (problem.device() != null) {
      arguments.add("--device=" + problem.device());
    }
    long start = System.nanoTime();
    folder.ols(arguments);
    double ms = (System.nanoTime() - start) / 1e6;
    try (FileChannel file = FileChannel.open(output)) {
      Samples rows = map(file, MapMode.READ_ONLY, outputType, file.size());
      problem.verify(
          (filter, from, count) -> rows.slice(filter * problem.outputLength() + from, count));
    }
    return ms;
  }

  /** {@return the time to write as many bytes as the output has, and do nothing else} */
  double diskMs() throws IOException {
    long start = System.nanoTime();
    folder.fill((long) problem.outputLength() * problem.size().rows() * outputType.bytes());
    return (System.nanoTime() - start) / 1e6;
  }

  private Path write(String name, List<Samples> rows) throws IOException {
    SampleType type = rows.get(0).type();
    int length = rows.get(0).length();
    Path path = folder.path().resolve(name + "." + type.label());
    try (FileChannel file = FileChannel.open(path, CREATE_NEW, READ, WRITE)) {
      Samples all = map(file, MapMode.READ_WRITE, type, (long) rows.size() * length * type.bytes());
      for (int row = 0; row < rows.size(); row++) {
        rows.get(row).copyTo(all.slice(row * length, length));
      }
    }
    return path;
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
