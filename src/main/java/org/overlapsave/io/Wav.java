package org.overlapsave.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;
import org.overlapsave.model.InputException;

/** The header of a WAV file. The JDK parses it, and the samples are read as any others are. */
final class Wav {
  private static final int WRITTEN_BYTES = 58;
  private static final long LARGEST_SIZE = 0xffffffffL;
  private static final int LARGEST_FRAME = 0xffff;
  private static final int IEEE_FLOAT = 3;
  private static final int EXTENSIBLE = 0xfffe;

  /** The size that sox writes, and reads as endless, when it does not know the length. */
  private static final long UNKNOWN_SIZE = 0x7ffff000L;

  /** Other writers' sizes for an unknown length lie this close to 2^31 or 2^32. */
  private static final long NEAR = 1 << 17;

  /** More than the tags that some programs put behind the RIFF chunk. */
  private static final long LONGEST_TRAILER = 1 << 20;

  private Wav() {}

  /** Reads up to the first sample. The size is the file's, or unknown in a pipe. */
  static Header read(InputFile input, HeaderStream in, long size) throws IOException {
    String name = input.name();
    byte[] start = in.start(Magic.BYTES);
    if (!Magic.WAV.begins(start)) {
      Magic.refuse(name, start);
      throw new InputException(
          start.length == 0 ? "%s is empty" : "%s is not a WAV file: it does not begin as one",
          name);
    }
    AudioFormat format;
    ByteBuffer header;
    try {
      format = AudioSystem.getAudioInputStream(in).getFormat();
      header = in.header();
    } catch (UnsupportedAudioFileException | IOException | RuntimeException e) {
      throw unsupported(name, in);
    }
    int bits = Byte.SIZE * ((format.getSampleSizeInBits() + 7) / 8);
    String kind =
        switch (format.getEncoding().toString()) {
          case "PCM_FLOAT" -> "f";
          case "PCM_SIGNED", "PCM_UNSIGNED" -> bits == Byte.SIZE ? "u" : "i";
          default -> throw unsupported(name, in);
        };
    Scalar scalar =
        Scalar.of(kind, bits)
            .filter(
                each ->
                    each != Scalar.I8 && each.bytes * format.getChannels() == format.getFrameSize())
            .orElseThrow(
                () ->
                    new InputException(
                        "%s holds %s, which is not supported; convert it with sox", name, format));
    Encoding encoding = Encoding.recorded(scalar, false, ByteOrder.LITTLE_ENDIAN);
    RowLayout layout = new RowLayout(encoding, format.getChannels(), RowLayout.UNKNOWN, true);
    double rate = format.getSampleRate() > 0 ? format.getSampleRate() : Double.NaN;
    long bytes = sampleBytes(name, header, size);
    // A chunk of odd size is padded, and a writer that did not know the size leaves that to be
    // seen.
    long padding =
        bytes > 0 && bytes % layout.frameBytes() == 1 && layout.frameBytes() % 2 == 1 ? 1 : 0;
    return new Header(
        header.limit(),
        Header.filling(name, layout, bytes - padding),
        false,
        new Recording(rate, Double.NaN));
  }

  /** A writer to a pipe cannot go back to its header, and so leaves a size that stands for any. */
  private static long sampleBytes(String name, ByteBuffer header, long size) {
    long whole = Integer.toUnsignedLong(header.getInt(4)) + 8;
    long promised = Integer.toUnsignedLong(header.getInt(header.limit() - 4));
    boolean unfinished =
        promised == 0
            ? whole <= header.limit()
            : Math.abs(promised - (1L << 31)) < NEAR || promised > LARGEST_SIZE - NEAR;
    if (size == RowLayout.UNKNOWN) {
      return unfinished ? RowLayout.UNKNOWN : promised;
    }
    long held = size - header.limit();
    if (unfinished && whole != size) {
      return held;
    }
    if (held < promised || size - whole > LONGEST_TRAILER) {
      throw new InputException(
          "%s %s: its header promises %d bytes of samples, but it holds %d; mend it with sox --ignore-length",
          name, held < promised ? "is cut off" : "has data after its end", promised, held);
    }
    return promised;
  }

  /** The JDK does not say what it cannot read. */
  private static InputException unsupported(String name, HeaderStream in) throws IOException {
    String start = new String(in.start(1 << 12), ISO_8859_1);
    int at = start.indexOf("fmt ") + 8;
    int tag = at < 8 || at + 26 > start.length() ? IEEE_FLOAT : tag(start, at);
    tag = tag == EXTENSIBLE ? tag(start, at + 24) : tag;
    String content =
        switch (tag) {
          case 1, IEEE_FLOAT -> "";
          case 2, 0x11 -> "ADPCM";
          case 6 -> "A-law samples";
          case 7 -> "mu-law samples";
          case 0x31 -> "GSM";
          case 0x50, 0x55 -> "MPEG audio";
          default -> "the encoding 0x" + Integer.toHexString(tag);
        };
    return content.isEmpty()
        ? new InputException(
            "%s has a WAV header that is damaged, cut off or longer than %d bytes",
            name, HeaderStream.LONGEST)
        : new InputException(
            "%s holds %s, but only PCM and float are supported; convert it with sox",
            name, content);
  }

  private static int tag(String bytes, int at) {
    return bytes.charAt(at) | (bytes.charAt(at + 1) << 8);
  }

  /**
   * {@return a header for floats} The JDK's writer wants to pull the samples and own the file.
   *
   * @throws InputException if WAV cannot describe them
   */
  static ByteBuffer header(String name, RowLayout layout, Recording recording) {
    if (!recording.hasRate()) {
      throw new InputException("%s needs a sample rate, and no input has one; give --rate", name);
    }
    long rate = (long) recording.rate();
    if (rate != recording.rate() || rate * (double) layout.frameBytes() > LARGEST_SIZE) {
      throw new InputException(
          "%s cannot have %s samples a second: WAV holds a whole number of them, and at most 4 GB"
              + " a second; write SigMF or raw samples",
          name, Recording.plain(recording.rate()));
    }
    if (layout.frameBytes() > LARGEST_FRAME) {
      throw new InputException(
          "%s cannot have %d channels: the limit of WAV is %d; write .npy",
          name, layout.rows(), LARGEST_FRAME / layout.encoding().bytes());
    }
    long bytes = layout.length() == RowLayout.UNKNOWN ? UNKNOWN_SIZE : layout.bytes();
    if (bytes + WRITTEN_BYTES - 8 > LARGEST_SIZE) {
      throw new InputException(
          "%s needs %d bytes, but a WAV file ends at 4 GB; write SigMF, .npy or raw samples",
          name, bytes);
    }
    ByteBuffer header = ByteBuffer.allocate(WRITTEN_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    chunk(header, "RIFF", bytes + WRITTEN_BYTES - 8).put("WAVE".getBytes(ISO_8859_1));
    chunk(header, "fmt ", 18)
        .putShort((short) IEEE_FLOAT)
        .putShort((short) layout.rows())
        .putInt((int) rate)
        .putInt((int) (rate * layout.frameBytes()))
        .putShort((short) layout.frameBytes())
        .putShort((short) layout.encoding().scalar().bits)
        .putShort((short) 0);
    chunk(header, "fact", 4).putInt((int) (bytes / layout.frameBytes()));
    return chunk(header, "data", bytes).flip();
  }

  private static ByteBuffer chunk(ByteBuffer header, String id, long size) {
    return header.put(id.getBytes(ISO_8859_1)).putInt((int) size);
  }
}
