package org.overlapsave.io;

import java.io.IOException;
import org.overlapsave.model.Samples;

/** Writes samples in the order in which they are given. */
interface SampleWriter {
  /** The samples may be changed as soon as it returns. */
  void write(Samples samples) throws IOException;

  /** Returns once all that was given has been handed to the system. */
  void flush() throws IOException;
}
