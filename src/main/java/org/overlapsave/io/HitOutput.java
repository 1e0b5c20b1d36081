package org.overlapsave.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.table.WholeFile;

/** Where hits go: standard output, or a file that appears whole or not at all. */
public final class HitOutput implements Closeable {
  private final String name;
  private final WholeFile file;
  private final Writer text;

  private HitOutput(String name, WholeFile file, @Nullable PrintWriter terminal) {
    this.name = name;
    this.file = file;
    this.text = new BufferedWriter(new Checked(terminal), 1 << 16);
  }

  /** Opens a file, or if there is none takes the writer of standard output. */
  public static HitOutput open(@Nullable Path file, PrintWriter terminal) throws IOException {
    if (file == null || file.equals(WholeFile.STANDARD)) {
      return new HitOutput("standard output", WholeFile.create(WholeFile.STANDARD), terminal);
    }
    if (!Format.orText(file).text()) {
      throw new InputException("%s: hits are written as CSV; name the file .csv", file);
    }
    return new HitOutput(file.toString(), WholeFile.create(file), null);
  }

  /** {@return the writer, which throws {@link ReaderGoneException} once nobody reads} */
  public Writer text() {
    return text;
  }

  /** Shows what was written so far, under the file's own name. More may follow. */
  public void publish() throws IOException {
    text.flush();
    file.publish();
  }

  public void commit() throws IOException {
    text.flush();
    file.commit();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private final class Checked extends Writer {
    private final @Nullable PrintWriter terminal;

    Checked(@Nullable PrintWriter terminal) {
      this.terminal = terminal;
    }

    @Override
    public void write(char[] characters, int offset, int count) throws IOException {
      try {
        if (terminal == null) {
          file.append(ByteBuffer.wrap(new String(characters, offset, count).getBytes(UTF_8)));
          return;
        }
        terminal.write(characters, offset, count);
        // Both swallow their errors, and a full disk must not pass for few hits.
        if (terminal.checkError() || System.out.checkError()) {
          throw new IOException("it is full or closed");
        }
      } catch (IOException e) {
        throw file.isPipe()
            ? new ReaderGoneException(e)
            : new IOException("cannot write the hits to " + name + ": " + e.getMessage(), e);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
