package org.overlapsave.internal.opencl.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The files of kernels/, as packed into the jar. */
public final class Sources {
  private static final String INCLUDE = "#include ";
  private static final List<String> KERNELS =
      List.of(
          "shared_memory",
          "shared_folded",
          "shared_halved",
          "fft_multiply",
          "fft_inverse",
          "split_first",
          "split_columns",
          "split_rows",
          "split_last",
          "spectra",
          "peaks",
          "apply_step",
          "sums",
          "fill",
          "delay",
          "screen_spectra",
          "screen_rows",
          "screen_columns",
          "screen_marks",
          "screen_redo",
          "screen_redo_rows",
          "screen_redo_last");

  private static final Map<String, String> EXPANDED = new ConcurrentHashMap<>();

  private Sources() {}

  /** {@return a kernel's file with each include put in place once, since no driver sees the jar} */
  public static String of(String kernel) {
    return EXPANDED.computeIfAbsent(
        kernel,
        name -> {
          StringBuilder text = new StringBuilder();
          append(
              (name.startsWith("screen_") ? "screen/" : "") + name + ".cl", text, new HashSet<>());
          return text.toString();
        });
  }

  /** {@return all the text of a build} */
  public static String of(Build build) {
    boolean own = build.preamble().isEmpty() || KERNELS.contains(build.kernel());
    return own ? build.preamble() + of(build.kernel()) : build.preamble();
  }

  /** {@return a user's text, marked so that a build log names its file and its own lines} */
  public static String numbered(String file, String text) {
    return "#line 1 \"" + file.replaceAll("[\"\\\\\\p{Cntrl}]", "_") + "\"\n" + text + "\n";
  }

  /**
   * {@return a build log whose places name the files and lines that the source's marks give}
   * NVIDIA's compiler passes over the marks, and counts the lines of the whole text.
   */
  static String located(String log, String source) {
    List<String> lines = source.lines().toList();
    Pattern mark = Pattern.compile("#line (\\d+) \"(.*)\"");
    return Pattern.compile("<kernel>:(\\d{1,9}):")
        .matcher(log)
        .replaceAll(
            place -> {
              int line = Integer.parseInt(place.group(1));
              for (int at = Math.min(line - 1, lines.size()); at > 0; at--) {
                Matcher marked = mark.matcher(lines.get(at - 1));
                if (marked.matches()) {
                  long own = Long.parseLong(marked.group(1)) + line - at - 1;
                  return Matcher.quoteReplacement(marked.group(2) + ":" + own + ":");
                }
              }
              return place.group();
            });
  }

  public static String all() {
    return KERNELS.stream().map(Sources::of).collect(Collectors.joining());
  }

  public static Optional<String> read(String file) {
    try (InputStream in = Sources.class.getResourceAsStream("/org/overlapsave/kernels/" + file)) {
      return in == null
          ? Optional.empty()
          : Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String hash(String text) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      return HexFormat.of().formatHex(sha.digest(text.getBytes(StandardCharsets.UTF_8)), 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void append(String file, StringBuilder text, Set<String> seen) {
    if (!seen.add(file)) {
      return;
    }
    // The #line marks make a build log name the file and line that a person would open.
    text.append("#line 1 \"").append(file).append("\"\n");
    int number = 1;
    for (String line : read(file).orElseThrow().lines().toList()) {
      number++;
      if (line.startsWith(INCLUDE)) {
        append(line.substring(INCLUDE.length()).replace("\"", ""), text, seen);
        text.append("#line ").append(number).append(" \"").append(file).append('"');
      } else {
        text.append(line);
      }
      text.append('\n');
    }
  }
}
