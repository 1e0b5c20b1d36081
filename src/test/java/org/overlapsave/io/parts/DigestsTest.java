package org.overlapsave.io.parts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.internal.host.Shard;
import org.overlapsave.io.HitWriter.HitColumns;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;

class DigestsTest {
  private static final String TEXT = "ten pieces of four bytes, and one more...";

  @TempDir Path folder;

  @Test
  void everyByteCountsAndThePartDoesNot() throws IOException {
    Set<String> digests = new HashSet<>();
    for (int at = 0; at < TEXT.length(); at++) {
      Path file = write(TEXT.substring(0, at) + "!" + TEXT.substring(at + 1));
      digests.add(digest(FileStamp.of(file), at % 3));
      digests.add(digest(FileStamp.of(file), (at + 1) % 3));
    }
    assertThat(digests).hasSize(TEXT.length());
    assertThat(folder.resolve("kept")).as("digests of a file that was just written").doesNotExist();
  }

  @Test
  void aFileIsReadAgainOnlyIfItsStampIsNew() throws Exception {
    Path file = write(TEXT);
    FileTime written = Files.getLastModifiedTime(file);
    FileStamp first = aged(FileStamp.of(file));
    String digest = digest(first, 0);

    while (FileStamp.of(file).attributes().equals(first.attributes())) {
      Files.setLastModifiedTime(write(TEXT.replace("ten", "TEN")), written);
    }

    assertThat(digest(first, 1)).isEqualTo(digest);
    assertThat(digest(aged(FileStamp.of(file)), 1)).isNotEqualTo(digest);
  }

  @Test
  void aPartIsNotKeptIfItsInputChangedWhileItRan() throws IOException {
    try (PartRun run = PartRun.begin(folder, new Shard(0, 1), List.of(write(TEXT)))) {
      write(TEXT + "more");
      HitColumns columns = new HitColumns(false, false, false, Post.POWER, false, Precision.SINGLE);
      assertThatThrownBy(() -> run.finish(List.of(), columns)).hasMessageContaining("changed");
      assertThat(run.file()).doesNotExist();
    }
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("input"), text);
  }

  private static FileStamp aged(FileStamp stamp) {
    return new FileStamp(stamp.file(), stamp.size(), Instant.EPOCH, stamp.attributes());
  }

  private String digest(FileStamp stamp, int part) throws IOException {
    return new Digests(folder.resolve("kept"), 4, (stage, total) -> amount -> {})
        .of(stamp, new Shard(part, 3));
  }
}
