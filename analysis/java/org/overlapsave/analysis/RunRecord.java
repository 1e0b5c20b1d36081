package org.overlapsave.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.Point;
import org.overlapsave.table.WholeFile;

/**
 * What produced the rows of one attempt of one shard. Text that does not apply is empty.
 *
 * @param version the project's version
 * @param kernels a hash of the kernels and their settings
 * @param files the hash of each of the user's files, under {@link #KERNEL} or {@link #POST} and its
 *     name
 * @param measuring the options that change what a time means
 * @param writeBandwidth bytes a second, or NaN if it was not measured
 * @param planned the points of the whole grid, those of other shards and impossible ones included
 */
public record RunRecord(
    String version,
    String kernels,
    Map<String, String> files,
    String measuring,
    String device,
    String driver,
    String jvm,
    String host,
    String slurmJob,
    String command,
    double writeBandwidth,
    List<Point> planned) {

  /** The version of a run folder's format that this release writes, and the newest it reads. */
  public static final int FORMAT = 2;

  public static final String KERNEL = "kernel.";
  public static final String POST = "post.";

  /** What stands for the kernels, and by default for the device, of the original's programs. */
  static final String ORIGINAL = "original";

  boolean original() {
    return kernels.equals(ORIGINAL);
  }

  /** {@return what forbids mixing our rows with another record's, as phrases for a message} */
  public List<String> differencesFrom(RunRecord other) {
    List<String> differences = new ArrayList<>();
    compare("kernels", other.kernels, kernels, differences);
    files.forEach(
        (name, hash) -> compare(name, other.files.getOrDefault(name, hash), hash, differences));
    compare("measuring options", other.measuring, measuring, differences);
    compare("device", other.device, device, differences);
    compare("driver", other.driver, driver, differences);
    return differences;
  }

  /**
   * Adds this record to a folder as {@code run<shard>.properties}, or for later attempts {@code
   * run<shard>.2.properties} and so on. The caller is the only process that writes for the shard.
   *
   * @param shard empty, or text that starts with a hyphen, such as {@code -0-of-4}
   * @return the new file
   */
  public Path addTo(Path folder, String shard) throws IOException {
    Path file = folder.resolve("run" + shard + ".properties");
    for (int attempt = 2; Files.exists(file); attempt++) {
      file = folder.resolve("run" + shard + "." + attempt + ".properties");
    }
    write(file);
    return file;
  }

  /** Writes this record over a file that {@link #addTo} made, when more has become known. */
  public void write(Path file) throws IOException {
    Properties keys = new Properties();
    keys.setProperty("format", String.valueOf(FORMAT));
    keys.setProperty("version", version);
    keys.setProperty("kernels", kernels);
    files.forEach(keys::setProperty);
    keys.setProperty("measuring", measuring);
    keys.setProperty("device", device);
    keys.setProperty("driver", driver);
    keys.setProperty("jvm", jvm);
    keys.setProperty("host", host);
    keys.setProperty("slurm_job", slurmJob);
    keys.setProperty("command", command);
    keys.setProperty("write_bytes_per_second", Csv.number(Math.rint(writeBandwidth)));
    keys.setProperty("planned", PointBlocks.format(planned));
    StringWriter text = new StringWriter();
    keys.store(text, null);
    WholeFile.write(
        file, text.toString().lines().sorted().collect(Collectors.joining("\n", "", "\n")));
  }

  static RunRecord read(Path file) throws IOException {
    Properties keys = new Properties();
    int format;
    try {
      keys.load(new StringReader(new String(Files.readAllBytes(file), UTF_8)));
      format = Integer.parseInt(keys.getProperty("format", "").strip());
      if (format <= FORMAT) {
        return of(keys);
      }
    } catch (IllegalArgumentException e) {
      String cause = keys.containsKey("format") ? e.getMessage() : "it names no format";
      throw new InputException("%s is damaged: %s", file, String.valueOf(cause));
    }
    throw new InputException(
        "%s has format %d, and this release reads up to format %d; use ols %s or later",
        file, format, FORMAT, keys.getProperty("version", "of that run"));
  }

  private static RunRecord of(Properties keys) {
    Map<String, String> files = new TreeMap<>();
    keys.stringPropertyNames().stream()
        .filter(key -> key.startsWith(KERNEL) || key.startsWith(POST))
        .forEach(key -> files.put(key, keys.getProperty(key)));
    String bandwidth = keys.getProperty("write_bytes_per_second", "");
    return new RunRecord(
        keys.getProperty("version", ""),
        keys.getProperty("kernels", ""),
        files,
        keys.getProperty("measuring", ""),
        keys.getProperty("device", ""),
        keys.getProperty("driver", ""),
        keys.getProperty("jvm", ""),
        keys.getProperty("host", ""),
        keys.getProperty("slurm_job", ""),
        keys.getProperty("command", ""),
        bandwidth.isBlank() ? Double.NaN : Double.parseDouble(bandwidth),
        PointBlocks.parse(keys.getProperty("planned", "")));
  }

  private static void compare(String what, String there, String here, List<String> differences) {
    if (!there.equals(here)) {
      differences.add(what + " '" + there + "' there, '" + here + "' here");
    }
  }
}
