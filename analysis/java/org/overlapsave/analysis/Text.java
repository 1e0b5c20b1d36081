package org.overlapsave.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.overlapsave.sweep.Case;

/** Numbers and tables for people to read. */
final class Text {
  /** Follows a figure that is too noisy. */
  static final String NOISY = "?";

  private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  private static final int LEAST_POWER = 1 << 15;
  private static final double SMALL = 0.05;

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
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, format(value), value);
  }

  /** Writes a ratio with its interval, if that is known. An error is never rounded down to 0. */
  static String estimate(Estimate ratio) {
    double least = ratio.value() < SMALL ? 1e-4 : 1e-2;
    String error =
        String.format(Locale.ROOT, " ± " + format(ratio.value()), Math.max(least, ratio.error()));
    return ratio(ratio.value()) + (Double.isNaN(ratio.error()) ? "" : error) + mark(ratio);
  }

  static String mark(Estimate figure) {
    return figure.tooNoisy() ? NOISY : "";
  }

  private static String format(double ratio) {
    return ratio < SMALL ? "%.4f" : "%.2f";
  }

  static String sizes(Case of) {
    return of.signalLength()
        + " x "
        + of.filterLength()
        + " x "
        + of.filterCount()
        + (of.channelCount() > 1 ? " x " + of.channelCount() : "");
  }

  static String name(Case of) {
    return Results.kind(of) + " " + sizes(of);
  }

  /** Joins phrases with commas and a last "and". */
  static String list(List<String> phrases) {
    int last = phrases.size() - 1;
    return last < 1
        ? String.join("", phrases)
        : String.join(", ", phrases.subList(0, last))
            + (last > 1 ? ", and " : " and ")
            + phrases.get(last);
  }

  /** Joins lines for a terminal, which would obey a control character in a name. */
  static String lines(List<String> lines) {
    return lines.stream()
        .map(line -> line.replaceAll("\\p{Cc}", " ") + "\n")
        .collect(Collectors.joining());
  }

  static boolean holdsFigures(List<List<String>> rows, int column) {
    return rows.stream()
        .skip(1)
        .allMatch(row -> row.get(column).chars().noneMatch(Character::isLetter));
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
      boolean figures = holdsFigures(rows, column);
      for (int i = 0; i < rows.size(); i++) {
        width = Math.max(width, rows.get(i).get(column).length());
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
