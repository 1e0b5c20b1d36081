package org.overlapsave.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.table.Comment;

/** The runs of lines that empty lines and comments leave in a text file, which may be its rows. */
final class TextBlocks {
  private final InputFile input;
  private final Set<String> openingWords;
  private final List<Long> starts = new ArrayList<>();
  private long count;
  private long lastStart;
  private long shortest = Long.MAX_VALUE;
  private long longest;
  private boolean allCommented;
  private @Nullable Comment repeated;

  /** Takes the comments above the first numbers. */
  TextBlocks(InputFile input, List<Comment> opening) {
    this.input = input;
    this.openingWords =
        opening.stream()
            .map(TextBlocks::firstWord)
            .filter(word -> !word.isEmpty())
            .collect(Collectors.toSet());
    this.allCommented = !opening.isEmpty();
    starts.add(0L);
  }

  /** Ends a block before this sample, and starts one below these comments. */
  void next(long start, List<Comment> comments) {
    end(start);
    allCommented &= !comments.isEmpty();
    if (repeated == null) {
      repeated =
          comments.stream()
              .filter(each -> openingWords.contains(firstWord(each)))
              .findFirst()
              .orElse(null);
    }
  }

  void end(long samples) {
    count++;
    shortest = Math.min(shortest, samples - lastStart);
    longest = Math.max(longest, samples - lastStart);
    lastStart = samples;
    if (input.count() != null && count <= input.count()) {
      starts.add(samples);
    }
  }

  /**
   * {@return the start of each block and the end, if the blocks are the rows that were asked for}
   */
  Optional<List<Long>> asRows() {
    return count > 1 && input.count() != null && count == input.count()
        ? Optional.of(starts)
        : Optional.empty();
  }

  /**
   * Refuses to join blocks that look like things of their own, unless a count says what they are.
   */
  void requireJoinable(boolean oneRow) {
    if (input.count() != null || count < 2) {
      return;
    }
    String cure =
        oneRow
            ? String.format(
                Locale.ROOT,
                "give %s %d if each is a %s, or 1 if all are one",
                input.purpose().countOption,
                count,
                input.purpose().row)
            : "save each alone, or give " + input.purpose().countOption + " to join them";
    if (repeated != null) {
      throw new InputException(
          "%s, line %d: '%s' starts another variable, and there are %d blocks; %s",
          input.name(), repeated.line(), repeated.text(), count, cure);
    }
    if (oneRow && ((shortest == longest && longest > 1) || (allCommented && !input.isSignal()))) {
      throw new InputException(
          "%s has %d blocks of %s%d lines; %s",
          input.name(), count, shortest < longest ? shortest + " to " : "", longest, cure);
    }
  }

  /** {@return a remark if there were several blocks, of more than a line} */
  String joined() {
    return count > 1 && longest > 1 && asRows().isEmpty() ? count + " blocks joined" : "";
  }

  private static String firstWord(Comment comment) {
    return comment.text().replaceFirst("^\\P{L}*(\\p{L}*).*", "$1");
  }
}
