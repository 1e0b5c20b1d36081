package org.overlapsave.table;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overlapsave.model.InputException;

/**
 * A table's text without its comments, which are kept aside. They go before the parser sees them,
 * since a quote in a comment would open a cell. Every line stays on its number.
 */
final class Uncommented extends Reader {
  /** More than a parser's buffer holds, so that none is dropped for being read ahead. */
  private static final int MOST_COMMENTS = 10_000;

  private static final int LONGEST_COMMENT = 500;

  /** A spreadsheet's error, in any language, looks like a comment but stands for a value. */
  private static final Pattern ERROR_CELL =
      Pattern.compile(
          "(#(?:[¡¿]?\\p{Lu}[\\p{Lu}\\d/._]*[!?]|\\p{Lu}/\\p{Lu}|NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI))"
              + "(?=[\",;\\t]| +[-+.\\d#]| *$)");

  private final String name;
  private final BufferedReader lines;
  private final char delimiter;
  private final boolean live;
  private final Deque<Comment> comments = new ArrayDeque<>();
  private String line = "";
  private int handedOver;
  private long lineNumber;
  private long quoteLine;
  private long quotedCharacters;

  /** Live text is handed over line by line, each with its line break, without waiting for more. */
  Uncommented(String name, BufferedReader lines, char delimiter, boolean live) {
    this.live = live;
    this.name = name;
    this.lines = lines;
    this.delimiter = delimiter;
  }

  long lineNumber() {
    return lineNumber;
  }

  /** Removes and returns the comments that stand on lines of their own above a line. */
  List<Comment> commentsAbove(long number) {
    if (comments.isEmpty()) {
      return List.of();
    }
    List<Comment> above = new ArrayList<>();
    while (!comments.isEmpty() && comments.getFirst().line() < number) {
      above.add(comments.removeFirst());
    }
    return above;
  }

  @Override
  public int read(char[] buffer, int offset, int most) throws IOException {
    int count = 0;
    while (count < most) {
      if (handedOver == line.length()) {
        if (live && count > 0) {
          break;
        }
        String next = lines.readLine();
        if (next == null) {
          return count == 0 ? -1 : count;
        }
        if (lineNumber++ > 0 && !live) {
          buffer[offset + count++] = '\n';
        }
        line = clean(delimiter == ' ' ? next.replace('\t', ' ') : next);
        line = live ? line + "\n" : line;
        handedOver = 0;
      }
      int part = Math.min(most - count, line.length() - handedOver);
      line.getChars(handedOver, handedOver + part, buffer, offset + count);
      handedOver += part;
      count += part;
    }
    return count;
  }

  private String clean(String text) {
    if (quoteLine == 0 && text.indexOf('#') < 0 && text.indexOf('"') < 0) {
      return text;
    }
    String start = text.stripLeading();
    if (quoteLine == 0 && (start.startsWith("#") || start.startsWith("\"#"))) {
      keep(start.substring(start.indexOf('#')));
      return "";
    }
    String cells = text.substring(0, endOfCells(text));
    quotedCharacters = quoteLine == 0 ? 0 : quotedCharacters + text.length() + 1;
    if (quotedCharacters > ShortLines.LONGEST) {
      throw new InputException("%s, line %d: a quote is opened and never closed", name, quoteLine);
    }
    return cells;
  }

  private void keep(String comment) {
    Matcher error = ERROR_CELL.matcher(comment);
    if (error.lookingAt()) {
      throw new InputException(
          "%s, line %d: '%s' is a spreadsheet's error, where a value should be",
          name, lineNumber, error.group(1));
    }
    if (comments.size() == MOST_COMMENTS) {
      comments.removeFirst();
    }
    int end = Math.min(comment.length(), LONGEST_COMMENT);
    comments.add(new Comment(lineNumber, comment.substring(1, end).strip()));
  }

  /** Follows the quotes as the parser will, up to a comment or the end of the line. */
  private int endOfCells(String text) {
    int cell = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quoteLine != 0) {
        if (text.startsWith("\"\"", i)) {
          i++;
        } else if (c == '"') {
          quoteLine = 0;
        }
      } else if (c == '"' && i == cell) {
        quoteLine = lineNumber;
      } else if (c == delimiter) {
        cell = i + 1;
      } else if (c == '#' && opensComment(text, cell, i)) {
        return i;
      }
    }
    return text.length();
  }

  /** A hash within words, as in {@code GPU #2}, is text. */
  private boolean opensComment(String text, int cell, int hash) {
    if (ERROR_CELL.matcher(text).region(hash, text.length()).lookingAt()) {
      return false;
    }
    String before = text.substring(cell, hash).strip();
    return before.isEmpty()
        ? delimiter == ' ' || text.startsWith("# ", hash)
        : Character.isWhitespace(text.charAt(hash - 1)) && Numbers.isNumeric(before);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
