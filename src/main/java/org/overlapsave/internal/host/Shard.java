package org.overlapsave.internal.host;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overlapsave.model.InputException;

/** One of {@code count} parts of a sweep or a search, numbered from 0. */
public record Shard(int index, int count) {
  private static final Pattern TEXT = Pattern.compile("(\\d{1,5})/(\\d{1,5})");

  /** Reads {@code I/N}. */
  public static Shard parse(String text) {
    Matcher parts = TEXT.matcher(text.strip());
    if (parts.matches()) {
      Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
      if (shard.index < shard.count) {
        return shard;
      }
    }
    throw new InputException("'%s' is not I/N with I from 0 to N - 1, such as 0/4", text);
  }
}
