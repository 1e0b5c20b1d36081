package org.overlapsave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.overlapsave.testing.Ols;

class HelpTest {
  static Set<String> commands() {
    return Main.commandLine().getSubcommands().keySet();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpHasAnExampleOfItsOwn(String command) {
    Ols help = Ols.run(command, "--help");
    assertThat(help.status()).isZero();
    assertThat(help.out()).containsPattern("(?s)Examples?:.*ols " + command + "\\b");
  }

  @Test
  void completionOffersCommandsOptionsAndValues() {
    assertThat(Ols.run("completion").out()).contains("convolve", "--filter-count", "\"c2c-pp\"");
  }
}
