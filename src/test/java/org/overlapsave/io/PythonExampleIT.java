package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PythonExampleIT {
  @Test
  void printsItsExample() throws Exception {
    assertThat(Python.run("numpy, jpype", "examples/overlap_save.py"))
        .isEqualToIgnoringWhitespace("[[3. 7. 14. 28. 24.] [2. 3. 6. 12. -8.]]");
  }

  @Test
  void agreesWithNumpy() throws Exception {
    Python.run("numpy, jpype", "src/test/python/example_test.py");
  }
}
