package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.overlapsave.sweep.Case;

/** Numbers and tables for people to read. */
final class Text {
  private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  private static final int LEAST_POWER = 1 << 15;

  private Text() {}

  /** Writes a large power of two as such. */
  static String size(double value) {
    if (value < LEAST_POWER || value != Math.scalb(1.0, Math.getExponent(value))) {
      return Csv.number(value);
    }
    StringBuilder power = new StringBuilder("2");
    String.valueOf(Math.getExponent(value))
        .chars()
        .forEach(c -> power.append(RAISED.charAt(c - '0')));
    return power.toString();
  }

  static String brief(double ratio) {
    return String.format(Locale.ROOT, ratio < 1 ? "%.2f" : "%.1f", ratio);
  }

  static String milliseconds(double ms) {
    return Double.isNaN(ms) ? "-" : String.format(Locale.ROOT, "%.4f", ms);
  }

  static String gigabytesPerSecond(double bytes) {
    return Double.isNaN(bytes) ? "" : Csv.number(Csv.round(bytes / 1e9, 3)) + " GB/s";
  }

  static String ratio(double value) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.2f", value);
  }

  static String sizes(Case of) {
    return of.signalLength() + " x " + of.filterLength() + " x " + of.filterCount();
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Of ascending sizes, returns the ends and those nearest to equal ratios between them. */
  static List<Integer> spread(List<Integer> sizes, int most) {
    if (sizes.size() <= most) {
      return sizes;
    }
    double first = sizes.get(0);
    double span = sizes.get(sizes.size() - 1) / first;
    return IntStream.range(0, most)
        .mapToDouble(i -> first * Math.pow(span, i / (most - 1.0)))
        .mapToObj(
            aim ->
                Collections.min(
                    sizes, Comparator.comparingDouble(size -> Math.abs(Math.log(size / aim)))))
        .distinct()
        .toList();
  }

  /** Lines up rows under their header, with columns of figures to the right. */
  static List<String> table(List<List<String>> rows) {
    List<StringBuilder> lines = rows.stream().map(row -> new StringBuilder()).toList();
    for (int column = 0; column < rows.get(0).size(); column++) {
      int width = 1;
      boolean figures = true;
      for (int i = 0; i < rows.size(); i++) {
        width = Math.max(width, rows.get(i).get(column).length());
        figures &= i == 0 || rows.get(i).get(column).chars().noneMatch(Character::isLetter);
      }
      for (int i = 0; i < rows.size(); i++) {
        String cell = rows.get(i).get(column);
        String padding = " ".repeat(width - cell.length());
        lines.get(i).append(figures ? padding + cell : cell + padding).append("  ");
      }
    }
    List<String> text = new ArrayList<>();
    lines.forEach(line -> text.add(line.toString().stripTrailing()));
    return text;
  }

  /** Returns the first few lines, and then how many more there are. */
  static List<String> firstOf(List<String> lines, int most) {
    if (lines.size() <= most + 1) {
      return lines;
    }
    List<String> shown = new ArrayList<>(lines.subList(0, most));
    shown.add("... and " + (lines.size() - most) + " more");
    return shown;
  }
}
