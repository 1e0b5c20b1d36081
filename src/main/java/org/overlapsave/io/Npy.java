package org.overlapsave.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;

/**
 * The header of NumPy's format: the magic string, a major and a minor version, the little-endian
 * length of what follows (2 bytes in version 1, else 4), and a Python dictionary.
 *
 * @param bytes the header's size
 * @param fortran whether the first index varies fastest
 */
record Npy(long bytes, Encoding encoding, List<Long> shape, boolean fortran) {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int LONGEST_HEADER = 1 << 20;

  /** A multiple of 64 that holds any shape that is written, so that a header can be replaced. */
  private static final int WRITTEN_BYTES = 128;

  /** A tall array with no more columns than this is as likely to have a channel in each. */
  private static final int FEW_COLUMNS = 31;

  /** Reads a header, and holds it against the size of the file unless that is unknown. */
  static Npy read(String name, InputStream in, long size, ReadOptions reading) throws IOException {
    byte[] first = in.readNBytes(MAGIC.length());
    if (!Magic.NPY.begins(first)) {
      Magic.refuse(
          name,
          ByteBuffer.allocate(Magic.BYTES)
              .put(first)
              .put(in.readNBytes(Magic.BYTES - MAGIC.length()))
              .array());
      throw new InputException("%s is not an NPY file: it does not begin as one", name);
    }
    ByteBuffer version = next(name, in, 2);
    int major = Byte.toUnsignedInt(version.get(0));
    int minor = Byte.toUnsignedInt(version.get(1));
    if (major < 1 || major > 3 || minor != 0) {
      throw new InputException(
          "%s has NPY format %d.%d; 1.0, 2.0 and 3.0 can be read", name, major, minor);
    }
    long length =
        major == 1
            ? next(name, in, 2).getChar()
            : Integer.toUnsignedLong(next(name, in, 4).getInt());
    if (length > LONGEST_HEADER) {
      throw new InputException(
          "%s has a header of %d bytes; the limit is %d", name, length, LONGEST_HEADER);
    }
    // Version 3 is UTF-8, which differs only in the field names of types that are refused anyway.
    String text = ISO_8859_1.decode(next(name, in, (int) length)).toString();
    try {
      List<Long> shape =
          Pattern.compile("\\d+")
              .matcher(entry(name, text, "shape", "\\([\\d\\s,L]*\\)"))
              .results()
              .map(each -> Long.valueOf(each.group()))
              .toList();
      Npy array =
          new Npy(
              MAGIC.length() + (major == 1 ? 4 : 6) + length,
              encoding(name, text, reading.precision() != null),
              shape,
              entry(name, text, "fortran_order", "True|False").equals("True"));
      array.checkSize(name, size);
      return array;
    } catch (ArithmeticException | NumberFormatException e) {
      throw new InputException("%s: its header promises more samples than any file holds", name);
    }
  }

  /** {@return a version 1.0 header for little-endian samples in C order} */
  static ByteBuffer header(SampleType type, List<Long> shape) {
    String dictionary =
        "{'descr': '<"
            + (type.complex() ? "c" : "f")
            + type.bytes()
            + "', 'fortran_order': False, 'shape': "
            + tuple(shape)
            + ", }";
    int length = WRITTEN_BYTES - MAGIC.length() - 4;
    String text = dictionary + " ".repeat(length - dictionary.length() - 1) + "\n";
    return ByteBuffer.allocate(WRITTEN_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC.getBytes(ISO_8859_1))
        .put(new byte[] {1, 0})
        .putShort((short) length)
        .put(text.getBytes(ISO_8859_1))
        .flip();
  }

  /** {@return a shape as Python writes it} */
  static String tuple(List<Long> shape) {
    return shape.stream()
        .map(String::valueOf)
        .collect(Collectors.joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
  }

  long samples() {
    return shape.stream().reduce(1L, Math::multiplyExact);
  }

  /** {@return the shape without its axes of size 1} */
  List<Long> longAxes() {
    return shape.stream().filter(size -> size != 1).toList();
  }

  /** Decides which axis counts the channels or the filters. */
  Header rows(InputFile input) {
    if (samples() == 0) {
      throw new InputException("%s is empty: its shape is %s", input.name(), tuple(shape));
    }
    List<Long> axes = input.isSignal() && input.axis() == null ? longAxes() : shape;
    if (axes.size() > 2 || (axes.size() < 2 && input.axis() != null)) {
      throw wrongShape(
          input,
          input.axis() == null
              ? "it may have two dimensions at most"
              : "--channel-axis goes with two dimensions");
    }
    boolean column = axes.size() == 2 && axes.get(0) > 1 && axes.get(1) == 1 && !input.isSignal();
    if (column && input.count() == null) {
      throw wrongShape(
          input,
          "that could be one filter, or "
              + axes.get(0)
              + " of one tap; give --filter-count 1 or "
              + axes.get(0));
    }
    if (axes.size() < 2 || column) {
      return new Header(bytes, RowLayout.single(encoding, samples()), false, Recording.UNKNOWN);
    }
    int axis = input.isSignal() ? channelAxis(input, axes) : 0;
    long rows = axes.get(axis);
    if (rows > Integer.MAX_VALUE || (input.count() != null && input.count() != rows)) {
      throw input.count() != null
          ? input.wrongCount(rows)
          : wrongShape(input, "the limit is 2^31 - 1 rows");
    }
    RowLayout layout =
        new RowLayout(encoding, (int) rows, axes.get(1 - axis), fortran == (axis == 0));
    return new Header(bytes, layout, true, Recording.UNKNOWN);
  }

  private int channelAxis(InputFile input, List<Long> axes) {
    if (input.axis() != null) {
      return input.axis();
    }
    if (axes.get(0) > axes.get(1) && axes.get(1) <= FEW_COLUMNS) {
      throw wrongShape(
          input,
          "that is ambiguous; give --channel-axis 1 if each column is a channel, or --channel-axis 0 if each row is");
    }
    return 0;
  }

  private InputException wrongShape(InputFile input, String reason) {
    return new InputException("%s has shape %s, but %s", input.name(), tuple(shape), reason);
  }

  private static Encoding encoding(String name, String header, boolean mayRound) {
    String descr = entry(name, header, "descr", "'[^']*'|\"[^\"]*\"|\\[");
    Matcher type =
        Pattern.compile("['\"]([<>|=]?)(b(?=1)|[iuf]|c(?=8|16))(1|2|4|8|16)['\"]").matcher(descr);
    boolean complex = type.matches() && type.group(2).equals("c");
    Optional<Scalar> scalar =
        type.matches()
            ? Scalar.of(
                complex ? "f" : type.group(2), Integer.parseInt(type.group(3)) * (complex ? 4 : 8))
            : Optional.empty();
    if (scalar.isEmpty()) {
      throw new InputException(
          "%s holds %s; save it as integers, float16 to float64, complex64 or complex128",
          name, descr.equals("[") ? "records" : "samples of type " + descr);
    }
    ByteOrder order =
        switch (type.group(1)) {
          case "<" -> ByteOrder.LITTLE_ENDIAN;
          case ">" -> ByteOrder.BIG_ENDIAN;
          default -> ByteOrder.nativeOrder();
        };
    return new Encoding(scalar.get(), complex, order, false, mayRound);
  }

  private static String entry(String name, String header, String key, String value) {
    Matcher entry =
        Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*(" + value + ")").matcher(header);
    if (!entry.find()) {
      throw new InputException("%s has a damaged NPY header: no valid '%s'", name, key);
    }
    return entry.group(1);
  }

  private void checkSize(String name, long size) {
    long promised = Math.multiplyExact(samples(), encoding.bytes());
    if (size != RowLayout.UNKNOWN && size - bytes != promised) {
      throw new InputException(
          "%s %s: its header promises shape %s, which is %d bytes, but it holds %d",
          name,
          size - bytes < promised ? "is cut off" : "has data after its array",
          tuple(shape),
          promised,
          size - bytes);
    }
  }

  private static ByteBuffer next(String name, InputStream in, int count) throws IOException {
    byte[] read = in.readNBytes(count);
    if (read.length < count) {
      throw new InputException("%s is cut off inside its header", name);
    }
    return ByteBuffer.wrap(read).order(ByteOrder.LITTLE_ENDIAN);
  }
}
