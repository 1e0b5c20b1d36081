package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

class HostRowsTest {
  @Test
  void onlyChannelsThatTheOutputMayOverwriteAreCopied() {
    List<Samples> output =
        new ArrayList<>(Stream.generate(() -> Samples.real(new float[2])).limit(5000).toList());
    Samples overwritten = Samples.real(new float[] {1, 2});
    Samples separate = Samples.real(new float[2]);
    Samples direct = Samples.of(SampleType.F32, ByteBuffer.allocateDirect(8));
    Samples hidden = Samples.of(SampleType.F32, ByteBuffer.allocate(8));
    List<Samples> channels = List.of(overwritten, separate, direct, hidden);

    output.set(4321, overwritten.slice(0, 2));
    assertThat(copied(channels, output)).containsExactly(true, false, false, true);
    assertThat(HostRows.apart(channels, output).get(0).re(1)).isEqualTo(2);
    assertThat(copied(channels, List.of(direct))).containsExactly(false, false, true, false);
    assertThat(copied(channels, List.of(hidden))).containsExactly(true, true, false, true);
  }

  private static List<Boolean> copied(List<Samples> channels, List<Samples> output) {
    return HostRows.apart(channels, output).stream().map(row -> !channels.contains(row)).toList();
  }
}
