package org.overlapsave.io.parts;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import org.overlapsave.Hit;
import org.overlapsave.Search;
import org.overlapsave.io.HitWriter;
import org.overlapsave.model.InputException;

/** All the parts of one search. */
public final class FinishedParts {
  private final List<PartFile> parts;

  private FinishedParts(List<PartFile> parts) {
    this.parts = parts;
  }

  /**
   * Reads the headings of a folder's parts.
   *
   * @throws InputException if some are missing, or are of another search
   */
  public static FinishedParts in(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new InputException("%s is not a folder; name the --out of detect --shard", folder);
    }
    List<PartFile> parts = new ArrayList<>();
    BitSet present = new BitSet();
    for (Path file : PartFile.list(folder)) {
      PartFile part = PartFile.read(file);
      parts.add(part);
      requireOneSearch(parts.get(0), part);
      present.set(part.index());
    }
    if (parts.isEmpty()) {
      throw new InputException("%s has no finished part of a search: all are missing", folder);
    }
    int count = parts.get(0).count();
    if (parts.size() < count) {
      throw new InputException(
          "%s is missing %d of %d parts: %s; run detect again with each as --shard I/%d",
          folder, count - parts.size(), count, missing(present, count), count);
    }
    return new FinishedParts(parts);
  }

  private static void requireOneSearch(PartFile first, PartFile part) {
    List<String> differences =
        part.identity().differences(first.identity(), "in the second", "in the first");
    if (!differences.isEmpty()) {
      throw new InputException(
          "%s and %s are parts of different searches (%s); remove those that do not belong",
          first.path(), part.path(), String.join("; ", differences));
    }
  }

  /** {@return a list such as {@code 1,4-9}} */
  private static String missing(BitSet present, int count) {
    StringJoiner runs = new StringJoiner(",");
    for (int from = present.nextClearBit(0), end; from < count; from = present.nextClearBit(end)) {
      end = present.nextSetBit(from) < 0 ? count : present.nextSetBit(from);
      runs.add(end - from == 1 ? "" + from : from + "-" + (end - 1));
    }
    return runs.toString();
  }

  public List<Path> files() {
    return parts.stream().map(PartFile::path).toList();
  }

  /** Writes what the whole search would have. */
  public void merge(Writer out) throws IOException {
    Identity identity = parts.get(0).identity();
    String top = identity.get("--top");
    Search search = top.isEmpty() ? Search.all() : Search.all().top(Integer.parseInt(top));
    double[] shifts =
        Arrays.stream(identity.get("--shift").split(",", -1))
            .filter(shift -> !shift.isEmpty())
            .mapToDouble(Double::parseDouble)
            .toArray();
    List<Hit> hits = new ArrayList<>();
    HitWriter writer = new HitWriter(out, HitReader.read(parts.get(0), hits::add));
    for (PartFile part : parts.subList(1, parts.size())) {
      HitReader.read(part, hits::add);
    }
    writer.write(search.merge(List.of(hits), shifts));
  }
}
