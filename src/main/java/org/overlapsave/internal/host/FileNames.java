package org.overlapsave.internal.host;

import java.util.Locale;

/** Turns the names of devices, variants and labels into parts of file names. */
public final class FileNames {
  private static final int LONGEST = 80;

  private FileNames() {}

  /**
   * {@return the name in lower case, with a hyphen for each run of other characters} Tuning files
   * and default run folders are found again by this, so it must never change.
   */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
  }

  /** {@return as much of the name as is plain text in a file name and in a shell, never empty} */
  public static String readable(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9_.+]+", "-").replaceAll("^[-.]+|[-.]+$", "");
    return plain.isEmpty() ? "unnamed" : plain.substring(0, Math.min(LONGEST, plain.length()));
  }
}
