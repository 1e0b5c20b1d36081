package org.overlapsave.io.parts;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.overlapsave.Hit;
import org.overlapsave.internal.host.Locks;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.io.HitOutput;
import org.overlapsave.io.HitWriter;
import org.overlapsave.io.Meter;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;

/**
 * One process's attempt at a part of a search. Only finished parts say what search a folder holds,
 * so an attempt that fails or is killed binds no later one.
 */
public final class PartRun implements Closeable {
  private final Path folder;
  private final Shard shard;
  private final Closeable lock;
  private final List<FileStamp> stamps;
  private final Map<String, String> entries = new LinkedHashMap<>();

  private PartRun(Path folder, Shard shard, Closeable lock, List<FileStamp> stamps) {
    this.folder = folder;
    this.shard = shard;
    this.lock = lock;
    this.stamps = stamps;
    String version = PartRun.class.getPackage().getImplementationVersion();
    entries.put(Identity.VERSION, Objects.requireNonNullElse(version, "unreleased"));
    entries.put(Identity.PARTS, String.valueOf(shard.count()));
  }

  /** Takes the part. Call it before the inputs are opened, so that any change to them is seen. */
  public static PartRun begin(Path folder, Shard shard, List<Path> inputs) throws IOException {
    List<FileStamp> stamps = new ArrayList<>();
    for (Path input : inputs) {
      stamps.add(FileStamp.of(input));
    }
    Path file = PartFile.path(folder, shard);
    try {
      Files.createDirectories(folder);
      Closeable lock =
          Locks.tryBeside(file)
              .orElseThrow(
                  () -> new InputException("another process is writing %s; wait for it", file));
      return new PartRun(folder, shard, lock, stamps);
    } catch (FileSystemException e) {
      throw new InputException("cannot write parts in %s; name a folder with --out", folder);
    }
  }

  /** {@return the file that the part becomes} */
  public Path file() {
    return PartFile.path(folder, shard);
  }

  /** Says which options the search has, and in what precision it runs. */
  public void describe(Map<String, String> options, Precision precision) {
    entries.put(Identity.PRECISION, precision.label());
    entries.putAll(options);
  }

  /** Says which files, read as what, hold one of the search's inputs. */
  public void identify(String role, String format, List<Path> files, Meter meter)
      throws IOException {
    Digests digests = new Digests(folder.resolve(".digests"), Digests.PIECE_BYTES, meter);
    List<String> words = new ArrayList<>(List.of(format));
    for (Path file : files) {
      FileStamp stamp = FileStamp.of(file);
      stamps.add(stamp);
      words.add(digests.of(stamp, shard));
    }
    entries.put("content of " + role, String.join(" ", words));
  }

  /**
   * {@return whether the part is finished already}
   *
   * @throws InputException if the folder holds parts of another search
   */
  public boolean finished() throws IOException {
    boolean finished = Files.exists(file());
    // Every part was held against one before it, and merging holds them all against each other.
    List<Path> witnesses = finished ? List.of(file()) : PartFile.list(folder);
    if (!witnesses.isEmpty()) {
      Identity there = PartFile.read(witnesses.get(0)).identity();
      List<String> differences = new Identity(entries).differences(there, "here", "there");
      if (!differences.isEmpty()) {
        throw new InputException(
            "%s holds parts of a different search (%s); use another --out",
            folder, String.join("; ", differences));
      }
    }
    return finished;
  }

  /** Writes the part, whole or not at all. */
  public void finish(List<Hit> hits, HitWriter.HitColumns columns) throws IOException {
    for (FileStamp stamp : stamps) {
      stamp.requireCurrent();
    }
    try (HitOutput output = HitOutput.open(file(), new PrintWriter(Writer.nullWriter()))) {
      new PartFile(file(), shard.index(), hits.size(), new Identity(entries))
          .writeHeading(output.text());
      new HitWriter(output.text(), columns).write(hits);
      // A part of another search may have come first while this one ran.
      if (!finished()) {
        output.commit();
      }
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
