package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.overlapsave.testing.Needs;

class PythonHostIT {
  @Test
  void hostKeepsItsSignalHandlersAndVariables() throws Exception {
    Needs.device("cpu");
    assertThat(Python.run("jpype", "src/test/python/host_process.py"))
        .isEqualToIgnoringWhitespace("SIGINT SIGTERM");
  }
}
