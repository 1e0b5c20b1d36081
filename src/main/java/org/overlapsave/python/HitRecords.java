package org.overlapsave.python;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.overlapsave.Hit;

/** Packs hits into a NumPy record array, in one call from Python however many fields it has. */
public final class HitRecords {
  private final List<BiConsumer<Hit, ByteBuffer>> fields;

  /** The fields have the types of {@link Hit}'s, and no padding between them. */
  public HitRecords(String... names) {
    this.fields = Arrays.stream(names).map(HitRecords::field).toList();
  }

  private static BiConsumer<Hit, ByteBuffer> field(String name) {
    return switch (name) {
      case "channel" -> (hit, to) -> to.putInt(hit.channel());
      case "harmonics" -> (hit, to) -> to.putInt(hit.harmonics());
      case "filter" -> (hit, to) -> to.putInt(hit.filter());
      case "shift" -> (hit, to) -> to.putDouble(hit.shift());
      case "sample" -> (hit, to) -> to.putLong(hit.sample());
      case "value" -> (hit, to) -> to.putDouble(hit.value());
      case "re" -> (hit, to) -> to.putDouble(hit.re());
      case "im" -> (hit, to) -> to.putDouble(hit.im());
      default -> throw new IllegalArgumentException("a hit has no field " + name);
    };
  }

  /** {@code records} has a row of 8-bit samples for each record, with no gaps between. */
  public void write(List<Hit> hits, ArrayRows records) {
    records.forEach(
        0,
        hits.size(),
        0,
        (before, count, to) -> {
          for (int i = before; i < before + count; i++) {
            Hit hit = hits.get(i);
            for (BiConsumer<Hit, ByteBuffer> field : fields) {
              field.accept(hit, to);
            }
          }
        });
  }
}
