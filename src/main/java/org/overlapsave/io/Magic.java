package org.overlapsave.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;
import org.overlapsave.model.InputException;

/** The first bytes of kinds of file that people take for others. */
enum Magic {
  NPY("\u0093NUMPY", "an NPY file; name it .npy"),
  WAV("RIFF....WAVE", "a WAV file; name it .wav"),
  ZIP("PK\3\4[\0-\77]\0", "a zip archive; name it .npz if NumPy wrote it, or else unpack it"),
  GZIP("\37\u008b\10[\0-\37]....[\0\2\4]", "compressed with gzip; unpack it with gunzip"),
  BZIP2("BZh.1AY&SY", "compressed with bzip2; unpack it with bunzip2"),
  XZ("\u00fd7zXZ\0", "compressed with xz; unpack it with unxz"),
  ZSTD("\\(\u00b5/\u00fd", "compressed with zstd; unpack it with unzstd"),
  RF64("(RF64|BW64)....WAVE", "an RF64 file, which is not supported; convert it to raw samples"),
  RIFX("RIFX....WAVE", "a big-endian WAV file (RIFX), which is not supported; convert it with sox"),
  W64("riff\\.\u0091", "a Wave64 file, which is not supported; convert it with sox"),
  AIFF("FORM....AIF", "an AIFF file, which is not supported; convert it with sox"),
  FLAC("fLaC.\0\0", "a FLAC file, which is not supported; convert it with sox"),
  OGG("OggS\0", "an Ogg file, which is not supported; convert it with sox"),
  MP3("ID3[\2-\4]\0", "an MP3 file, which is not supported; convert it with sox"),
  HDF5("\u0089HDF\r\n", "an HDF5 file, which is not supported; save its array as .npy"),
  MAT("MATLAB .\\.. MAT", "a MATLAB file, which is not supported; save its array as text or .npy");

  static final int BYTES = 16;

  private final String start;
  private final String meaning;

  Magic(String start, String meaning) {
    this.start = start;
    this.meaning = meaning;
  }

  boolean begins(byte[] bytes) {
    return Pattern.compile(start, Pattern.DOTALL)
        .matcher(new String(bytes, ISO_8859_1))
        .lookingAt();
  }

  /** Refuses a file that begins as any of these. */
  static void refuse(String name, byte[] bytes) {
    for (Magic each : values()) {
      if (each.begins(bytes)) {
        throw new InputException("%s is %s", name, each.meaning);
      }
    }
  }
}
