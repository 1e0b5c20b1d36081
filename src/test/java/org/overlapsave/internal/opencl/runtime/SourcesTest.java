package org.overlapsave.internal.opencl.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SourcesTest {
  @Test
  void aPlaceInTheWholeTextBecomesOneInItsFile() {
    String source =
        "#define real float\n"
            + Sources.numbered("my $1.cl", "a\nb\nc")
            + "#line 7 \"ours.cl\"\nd\n";
    assertThat(Sources.located("<kernel>:5:10: error\n<kernel>:7:1: note\n<kernel>:1:1:", source))
        .isEqualTo("my $1.cl:3:10: error\nours.cl:7:1: note\n<kernel>:1:1:");
  }
}
