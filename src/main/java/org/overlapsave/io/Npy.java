package org.overlapsave.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;

/**
 * The header of NumPy's format: the magic string, a major and a minor version, the little-endian
 * length of what follows (2 bytes in version 1, else 4), and a Python dictionary.
 */
final class Npy {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int ALIGNMENT = 64;
  private static final int LONGEST_HEADER = 1 << 20;

  private Npy() {}

  static boolean startsWithMagic(FileChannel channel) throws IOException {
    return ISO_8859_1.decode(bytes(channel, 0, MAGIC.length())).toString().equals(MAGIC);
  }

  /** Reads a header, and holds it against the size of the file. */
  static Layout read(Path file, FileChannel channel) throws IOException {
    if (!startsWithMagic(channel)) {
      throw new InputException("%s is not an NPY file: it does not begin as one", file);
    }
    ByteBuffer start = headerBytes(file, channel, MAGIC.length(), 6);
    int major = Byte.toUnsignedInt(start.get(0));
    int minor = Byte.toUnsignedInt(start.get(1));
    if (major < 1 || major > 3 || minor != 0) {
      throw new InputException(
          "%s has NPY format %d.%d; 1.0, 2.0 and 3.0 can be read", file, major, minor);
    }
    long length = major == 1 ? start.getChar(2) : Integer.toUnsignedLong(start.getInt(2));
    if (length > LONGEST_HEADER) {
      throw new InputException(
          "%s has a header of %d bytes; the limit is %d", file, length, LONGEST_HEADER);
    }
    int from = MAGIC.length() + (major == 1 ? 4 : 6);
    // Version 3 is UTF-8, which differs only in the field names of types that are refused anyway.
    String header = ISO_8859_1.decode(headerBytes(file, channel, from, (int) length)).toString();
    try {
      Layout layout = parse(file, header, from + length);
      checkSize(file, layout, channel.size());
      return layout;
    } catch (ArithmeticException | NumberFormatException e) {
      throw new InputException("%s: its header promises more samples than any file holds", file);
    }
  }

  /** {@return a version 1.0 header for little-endian samples in C order} */
  static ByteBuffer header(SampleType type, List<Long> shape) {
    String dictionary =
        "{'descr': '<"
            + Element.of(type).label()
            + "', 'fortran_order': False, 'shape': "
            + tuple(shape)
            + ", }";
    int start = MAGIC.length() + 4;
    String text =
        dictionary
            + " ".repeat(Math.floorMod(-(start + dictionary.length() + 1), ALIGNMENT))
            + "\n";
    return ByteBuffer.allocate(start + text.length())
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC.getBytes(ISO_8859_1))
        .put(new byte[] {1, 0})
        .putShort((short) text.length())
        .put(text.getBytes(ISO_8859_1))
        .flip();
  }

  /** {@return a shape as Python writes it} */
  static String tuple(List<Long> shape) {
    return shape.stream()
        .map(String::valueOf)
        .collect(Collectors.joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
  }

  private static Layout parse(Path file, String header, long offset) {
    String descr = entry(file, header, "descr", "'[^']*'|\"[^\"]*\"|\\[");
    Matcher type = Pattern.compile("['\"]([<>|=]?)(\\w+)['\"]").matcher(descr);
    String code = type.matches() ? type.group(2) : "";
    Element element =
        Arrays.stream(Element.values())
            .filter(each -> each.label().equals(code))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "%s holds %s; save it as integers, float16 to float64, complex64 or"
                            + " complex128",
                        file, descr.equals("[") ? "records" : "samples of type " + descr));
    ByteOrder order =
        switch (type.group(1)) {
          case "<" -> ByteOrder.LITTLE_ENDIAN;
          case ">" -> ByteOrder.BIG_ENDIAN;
          default -> ByteOrder.nativeOrder();
        };
    List<Long> shape =
        Pattern.compile("\\d+")
            .matcher(entry(file, header, "shape", "\\([\\d\\s,L]*\\)"))
            .results()
            .map(size -> Long.valueOf(size.group()))
            .toList();
    boolean fortran = entry(file, header, "fortran_order", "True|False").equals("True");
    return new Layout(offset, element, order, shape, fortran);
  }

  private static String entry(Path file, String header, String key, String value) {
    Matcher entry =
        Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*(" + value + ")").matcher(header);
    if (!entry.find()) {
      throw new InputException("%s has a damaged NPY header: no valid '%s'", file, key);
    }
    return entry.group(1);
  }

  private static void checkSize(Path file, Layout layout, long size) {
    if (layout.bytes() != size) {
      throw new InputException(
          "%s %s: its header promises shape %s, which is %d bytes, but it holds %d",
          file,
          size < layout.bytes() ? "is cut off" : "has data after its array",
          tuple(layout.shape()),
          layout.bytes() - layout.offset(),
          size - layout.offset());
    }
  }

  private static ByteBuffer headerBytes(Path file, FileChannel channel, int from, int count)
      throws IOException {
    ByteBuffer bytes = bytes(channel, from, count);
    if (bytes.limit() < count) {
      throw new InputException("%s is cut off inside its header", file);
    }
    return bytes;
  }

  private static ByteBuffer bytes(FileChannel channel, int from, int count) throws IOException {
    return ByteBuffer.wrap(Channels.newInputStream(channel.position(from)).readNBytes(count))
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
