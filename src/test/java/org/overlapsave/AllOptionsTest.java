package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.overlapsave.Scenario.pick;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.overlapsave.internal.device.Device;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;

/**
 * Draws all of the library's options together, and holds the result against one plain reference.
 */
class AllOptionsTest {
  /** Each kind of job is a few builds, so a driver gets few kinds and several shapes of each. */
  private static final int KINDS = Integer.getInteger("ols.kinds", 10);

  private static final int SHAPES = 10;

  @Property(tries = 1200, seed = "1", shrinking = ShrinkingMode.OFF)
  void onJvm(@ForAll Random random, @ForAll Way way) {
    Scenario.Kind kind = Scenario.Kind.draw(random, false);
    Trying how =
        new Trying(
            "jvm",
            pick(random, null, Method.SHARED, Method.FFT),
            0,
            random.nextBoolean(),
            random.nextBoolean());
    how.check(kind, pick(random, 1L << 17, 1L << 18, 1L << 28), way, random);
  }

  static IntStream seeds() {
    return IntStream.range(0, KINDS).map(i -> i + Integer.getInteger("ols.seed", 0));
  }

  /**
   * The limits give one slot, and three with many tiles. The longest length is a split transform.
   */
  @ParameterizedTest
  @MethodSource("seeds")
  void onOpenCl(int seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Scenario.Kind kind = Scenario.Kind.draw(random, true);
    Method method = pick(random, Method.SHARED, Method.SHARED, Method.FFT);
    int convLength = method == Method.FFT ? pick(random, 512, 16384) : pick(random, 512, 1024);
    Trying how = new Trying(Needs.OPEN_CL, method, convLength, seed % 2 == 0, random.nextBoolean());
    for (int i = 0; i < SHAPES; i++) {
      long limit = convLength * pick(random, 1L << 10, 3200L, 1L << 19);
      how.check(kind, limit, Way.values()[i % Way.values().length], random);
    }
  }

  @Test
  void withTheAutomaticPlanOnOpenCl() {
    Random random = new Random(3);
    Scenario.Kind kind =
        new Scenario.Kind(SampleType.CF32, SampleType.F32, Post.MAGNITUDE, true, false, 0, 1);
    for (int i = 0; i < SHAPES; i++) {
      new Trying(Needs.OPEN_CL, null, 0, i % 2 == 0, false)
          .check(kind, 1L << 28, Way.values()[i / 2], random);
    }
  }

  private record Trying(
      String device, Method method, int convLength, boolean search, boolean withValue) {
    void check(Scenario.Kind kind, long limit, Way way, Random random) {
      boolean searches = search && kind.searchable();
      Scenario job = Scenario.draw(random, kind, 300, searches);
      BankBuilder builder =
          random.nextBoolean()
              ? FilterBank.of(job.filters())
              : FilterBank.of(Way.filterSource(job.filters()));
      job.configure(builder)
          .device(device)
          .method(method)
          .convLength(convLength)
          .memoryLimit(limit);
      Device used = Needs.device(device);
      long before = used.allocatedBytes();
      try (FilterBank bank = builder.open()) {
        if (searches) {
          List<Samples> rows = IntStream.range(0, job.rows()).mapToObj(job::expected).toList();
          Wanted wanted = Wanted.draw(random, job, rows, withValue, way == Way.STREAM);
          wanted.assertHits(wanted.run(each -> way.detect(bank, job, each, random)), job, rows);
        } else {
          job.assertAnswer(way.convolve(bank, job, random));
        }
        assertThat(used.allocatedBytes() - before).isLessThanOrEqualTo(limit);
      }
      assertThat(used.allocatedBytes()).isLessThanOrEqualTo(before);
    }
  }
}
