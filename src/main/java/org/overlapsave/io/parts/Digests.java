package org.overlapsave.io.parts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.LongConsumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.io.Meter;
import org.overlapsave.table.WholeFile;

/**
 * Identifies a file by all of its bytes, and reads a large one only once for all parts together.
 *
 * <p>A file's digest is that of the digests of its pieces. Each piece's is kept in a folder, under
 * the file's {@link FileStamp}. Each part starts at a different piece, so parts that run at once
 * share the reading without waiting for each other.
 */
final class Digests {
  static final long PIECE_BYTES = 1 << 28;
  private static final int BLOCK_BYTES = 1 << 18;

  private final Path folder;
  private final long pieceBytes;
  private final Meter meter;

  Digests(Path folder, long pieceBytes, Meter meter) {
    this.folder = folder;
    this.pieceBytes = pieceBytes;
    this.meter = meter;
  }

  String of(FileStamp stamp, Shard shard) throws IOException {
    String[] pieces = new String[Math.toIntExact((stamp.size() + pieceBytes - 1) / pieceBytes)];
    int first = (int) ((long) pieces.length * shard.index() / shard.count());
    LongConsumer progress = meter.stage("Identifying", stamp.size());
    boolean keep = pieces.length > 1 && stamp.settled();
    try (FileChannel file = FileChannel.open(stamp.file())) {
      Parallel.forEach(
          pieces.length,
          turn -> {
            int piece = (first + turn) % pieces.length;
            try {
              pieces[piece] = keep ? recall(file, stamp, piece) : read(file, piece);
            } catch (IOException e) {
              throw new UncheckedIOException(
                  "cannot identify " + stamp.file() + ": " + e.getMessage(), e);
            }
            progress.accept(pieceBytes);
          });
    }
    return DigestUtils.sha256Hex(String.join("", pieces));
  }

  private String recall(FileChannel file, FileStamp stamp, int piece) throws IOException {
    Path kept = folder.resolve(DigestUtils.sha256Hex(stamp.attributes()) + "-" + piece);
    String digest = Files.exists(kept) ? Files.readString(kept, ISO_8859_1) : "";
    if (!digest.matches("\\p{XDigit}{64}")) {
      digest = read(file, piece);
      Files.createDirectories(folder);
      WholeFile.write(kept, digest);
    }
    return digest;
  }

  private String read(FileChannel file, int piece) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
    long end = (piece + 1) * pieceBytes;
    for (long at = piece * pieceBytes; at < end; at += block.position()) {
      if (file.read(block.clear().limit((int) Math.min(BLOCK_BYTES, end - at)), at) < 0) {
        break;
      }
      digest.update(block.array(), 0, block.position());
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
