package org.overlapsave.io.parts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.model.InputException;

/**
 * A finished part: its hits as CSV, below comments of the form {@code # name: value}. These say
 * which search it is of, so a part that was copied from another folder is still known for what it
 * is.
 */
record PartFile(Path path, int index, int hits, Identity identity) {
  /** The version of the format that this release writes, and the newest that it reads. */
  private static final int FORMAT = 1;

  private static final Pattern NAME = Pattern.compile("part-\\d+-of-\\d+\\.csv");
  private static final Pattern ENTRY = Pattern.compile("# ([^:]+): (.*)");

  /** A long value goes on in further lines of the same name, as a table's lines have a limit. */
  private static final int LONGEST_VALUE = 400;

  static Path path(Path folder, Shard shard) {
    return folder.resolve("part-" + shard.index() + "-of-" + shard.count() + ".csv");
  }

  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> NAME.matcher("" + file.getFileName()).matches())
          .sorted()
          .toList();
    }
  }

  int count() {
    return Integer.parseInt(identity.get(Identity.PARTS));
  }

  void writeHeading(Writer out) throws IOException {
    out.write("# format: " + FORMAT + "\n# part: " + index + "\n# hits: " + hits + "\n");
    for (Map.Entry<String, String> entry : identity.entries().entrySet()) {
      String value = entry.getValue();
      for (int at = 0; at < value.length(); at += LONGEST_VALUE) {
        String piece = value.substring(at, Math.min(value.length(), at + LONGEST_VALUE));
        out.write("# " + entry.getKey() + ": " + piece + "\n");
      }
    }
  }

  /** Reads the heading. */
  static PartFile read(Path path) throws IOException {
    Map<String, List<String>> pieces = new LinkedHashMap<>();
    try (BufferedReader lines = Files.newBufferedReader(path, ISO_8859_1)) {
      Matcher entry = ENTRY.matcher("");
      for (String line = lines.readLine(); ; line = lines.readLine()) {
        if (line == null || (line.startsWith("#") && !entry.reset(line).matches())) {
          throw damaged(path, "its heading is cut short");
        } else if (!line.startsWith("#")) {
          break;
        }
        pieces.computeIfAbsent(entry.group(1), name -> new ArrayList<>()).add(entry.group(2));
      }
    }
    Map<String, String> entries = new LinkedHashMap<>();
    pieces.forEach((name, value) -> entries.put(name, String.join("", value)));
    int format = number(path, entries, "format");
    if (format > FORMAT) {
      throw new InputException(
          "%s has format %d, and this release reads up to format %d; use ols %s or later",
          path, format, FORMAT, entries.getOrDefault(Identity.VERSION, ""));
    }
    Shard shard = new Shard(number(path, entries, "part"), number(path, entries, Identity.PARTS));
    if (!path.equals(path(path.resolveSibling(""), shard))) {
      throw damaged(path, "it holds part " + shard.index() + "/" + shard.count());
    }
    int hits = number(path, entries, "hits");
    entries.keySet().removeAll(List.of("format", "part", "hits"));
    return new PartFile(path, shard.index(), hits, new Identity(entries));
  }

  private static int number(Path path, Map<String, String> entries, String name) {
    try {
      return Integer.parseInt(entries.getOrDefault(name, ""));
    } catch (NumberFormatException e) {
      throw damaged(path, "its heading has no number for '" + name + "'");
    }
  }

  static InputException damaged(Path path, String cause) {
    return new InputException("%s is damaged: %s; delete it and run that part again", path, cause);
  }
}
