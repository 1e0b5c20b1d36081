package org.overlapsave.io;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;

/** The runs of lines that empty lines or comments leave in a text file: a hint at its filters. */
final class Blocks {
  private long count;
  private long shortest = Long.MAX_VALUE;
  private long longest;

  void add(long lines) {
    count++;
    shortest = Math.min(shortest, lines);
    longest = Math.max(longest, lines);
  }

  /** Refuses to split the samples into filters in a way that the blocks speak against. */
  void requireAgreement(Path file, @Nullable Integer filterCount) {
    if (filterCount == null && count > 1 && shortest == longest && longest > 1) {
      throw new InputException(
          "%s has %d blocks of %d lines; give --filter-count %d if each is a filter, or 1 if all"
              + " are one",
          file, count, longest, count);
    }
    if (filterCount != null && filterCount == count && shortest != longest) {
      throw new InputException(
          "%s is a ragged bank: its %d blocks have from %d to %d lines; pad the filters with zeros"
              + " to one length, or remove the empty lines and comments inside them",
          file, count, shortest, longest);
    }
  }
}
