package org.overlapsave.internal.plan;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overlapsave.model.InputException;

/**
 * A user's post-processing step: the function {@code post} in a file of OpenCL C.
 *
 * @param name the file's name, for the compiler's messages
 */
public record UserStep(String name, String source, boolean complexResult, int reach) {
  private static final int MOST_BYTES = 1 << 20;
  private static final Pattern COMMENT = Pattern.compile("(?s)//[^\\n]*|/\\*.*?\\*/");
  private static final Pattern POST = Pattern.compile("\\b(real|cplx)\\s+post\\s*\\(([^)]*)\\)");
  private static final Pattern SETTING =
      Pattern.compile("(?im)^\\s*//\\s*(result|reach)\\s*:\\s*(\\S+)\\s*$");

  /**
   * Reads a step from a file.
   *
   * @throws InputException if it cannot be read, or does not declare a step
   */
  public static UserStep read(Path file) {
    return parse(String.valueOf(file.getFileName()), text(file));
  }

  /** Reads a user's file of OpenCL C. */
  public static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new InputException("%s: a file of OpenCL C has at most %d bytes", file, MOST_BYTES);
      }
      return new String(bytes, StandardCharsets.UTF_8).replace("\uFEFF", "");
    } catch (IOException e) {
      throw new InputException("cannot read %s: %s", file, e);
    }
  }

  /** The function's own declaration decides; the lines that describe it must agree with it. */
  public static UserStep parse(String name, String source) {
    Matcher post = POST.matcher(withoutComments(source));
    int parameters = post.find() ? post.group(2).split(",", -1).length : 0;
    if (parameters != 3 && parameters != 5) {
      throw new InputException(
          "%s must define 'real post(cplx y, int filter, long n)', or 'cplx post(...)'; with the"
              + " line '// reach: 1' its parameters are (cplx before, cplx y, cplx after, int"
              + " filter, long n)",
          name);
    }
    int reach = parameters == 5 ? 1 : 0;
    for (Matcher line = SETTING.matcher(source); line.find(); ) {
      String declared = line.group(1).equalsIgnoreCase("reach") ? "" + reach : post.group(1);
      if (!line.group(2).equalsIgnoreCase(declared)) {
        throw new InputException(
            "%s says '%s', but the %s of its function post is %s",
            name, line.group().strip(), line.group(1), declared);
      }
    }
    return new UserStep(name, source, post.group(1).equals("cplx"), reach);
  }

  /** {@return OpenCL C with a blank for each comment} */
  public static String withoutComments(String source) {
    return COMMENT.matcher(source).replaceAll(" ");
  }

  @Override
  public String toString() {
    return name;
  }
}
