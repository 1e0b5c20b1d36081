package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.opencl.FaultyDevice;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Faults;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Slow;

/** Whatever a driver does, a user gets the right answer or an error. */
class DriverFaultsTest {
  private static final Scenario JOB =
      Scenario.plain(
          Noise.signal(SampleType.F32, 5000, 1),
          Noise.filters(SampleType.F32, 65, 2, 1),
          Post.VALUE);

  @TempDir Path passes;

  private static BankBuilder builder() {
    return JOB.builder(null).method(Method.SHARED).convLength(256);
  }

  private static void assertRight(BankBuilder builder, Device device) {
    try (FilterBank bank = builder.open(() -> device)) {
      JOB.assertAnswer(bank.convolve(JOB.signal()));
    }
  }

  /** Turns the sign of every product's imaginary part, in the builds that a test picks. */
  private static Faults miscompiling(Predicate<Build> which) {
    return new Faults() {
      @Override
      public String source(Build build, String source) {
        return which.test(build) ? source.replace("a.y * b.x));", "-a.y * b.x));") : source;
      }
    };
  }

  /**
   * An H100 whose driver refuses the builds that have an option. The others run as plain OpenCL C.
   */
  @ParameterizedTest
  @CsvSource({"-DBUFFERS=2, too much shared data", "-DNVIDIA=1, PTX is too new"})
  void aLayoutThatDoesNotBuildGivesWayToAPlainerOne(String option, String refusal) {
    Faults old =
        new Faults() {
          @Override
          public String options(Build build) {
            if (build.kernel().equals("shared_memory") && build.options().contains(option)) {
              throw new DeviceException("%s", refusal);
            }
            return build
                .options()
                .replace("-DNVIDIA=1", "-DNVIDIA=0")
                .replaceAll(" -cl-nv-\\S+", "");
          }
        };
    Device device = FaultyDevice.posing(" 470", 90, old, passes);
    assertRight(builder().convLength(4096), device);
    assertThat(device.faults()).containsExactly(refusal);
  }

  @Test
  void aKernelWithASmallWorkGroupLimitGivesWayToAShorterTransform() {
    Faults narrow =
        new Faults() {
          @Override
          public long largestGroup(Build build, long reported) {
            return build.kernel().equals("fill") ? reported : 64;
          }
        };
    Device device = FaultyDevice.with(narrow, passes);
    assertRight(builder().method(null).convLength(4096), device);
    assertThat(device.faults()).anyMatch(fault -> fault.contains("CL_KERNEL_WORK_GROUP_SIZE"));
  }

  @Test
  void aMiscompiledKernelGivesWayToAnother() {
    Device device =
        FaultyDevice.with(miscompiling(build -> build.kernel().equals("shared_memory")), passes);
    assertThatThrownBy(() -> assertRight(builder(), device))
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll(device.info().driver(), "--device jvm", "wrong result");
    try (FilterBank bank = builder().method(null).open(() -> device)) {
      JOB.assertAnswer(bank.convolve(JOB.signal()));
      assertThat(bank.lastChoice().orElseThrow().method()).isEqualTo(Method.FFT);
    }
  }

  @Test
  void aPassIsRememberedForItsDriverAlone() {
    List<Integer> launches = new ArrayList<>();
    for (String driver : List.of(" 1", " 1", " 2")) {
      AtomicInteger count = new AtomicInteger();
      Faults counting =
          new Faults() {
            @Override
            public void beforeLaunch(Build build) {
              count.addAndGet(build.kernel().equals("shared_memory") ? 1 : 0);
            }
          };
      assertRight(builder(), FaultyDevice.posing(driver, 0, counting, passes));
      launches.add(count.get());
    }
    assertThat(launches).containsExactly(2, 1, 2);
  }

  @Test
  void aFailureAtAnyPointOfACallIsReportedAndLeavesTheBankUsable() {
    AtomicInteger fuse = new AtomicInteger(-1);
    Faults failing =
        new Faults() {
          private void burn() {
            if (fuse.getAndDecrement() == 0) {
              throw new DeviceException("the device fell off the bus");
            }
          }

          @Override
          public void beforeLaunch(Build build) {
            burn();
          }

          @Override
          public void beforeTransfer(boolean toDevice, long bytes) {
            burn();
          }

          @Override
          public void beforeAllocation(long bytes) {
            burn();
          }

          @Override
          public void afterFinish() {
            burn();
          }
        };
    Device device = FaultyDevice.with(failing, passes);
    assertRight(builder(), device);
    int failures = 0;
    for (int calls = 0; calls == failures; calls++) {
      try (FilterBank bank = builder().memoryLimit(1 << 17).open(() -> device)) {
        fuse.set(calls);
        try {
          JOB.assertAnswer(bank.convolve(JOB.signal()));
          assertThat(fuse.getAndSet(-1)).as("a failure was passed over").isNotNegative();
        } catch (DeviceException e) {
          failures++;
          JOB.assertAnswer(bank.convolve(JOB.signal()));
        }
      }
      assertThat(device.allocatedBytes()).isZero();
    }
    assertThat(failures).isGreaterThan(20);
  }

  @Slow
  @ParameterizedTest
  @EnumSource(Precision.class)
  void aTinySignalIsRightWhereSubnormalNumbersAreFlushed(Precision precision) {
    Faults flushing =
        new Faults() {
          @Override
          public String options(Build build) {
            return build.options() + " -cl-denorms-are-zero";
          }
        };
    Samples tiny = Samples.allocate(SampleType.F32, 5000);
    for (int n = 0; n < tiny.length(); n++) {
      tiny.set(n, 1e-37 * JOB.signal().re(n), 0);
    }
    Scenario job = Scenario.plain(tiny, JOB.filters(), Post.VALUE);
    try (FilterBank bank =
        builder().precision(precision).open(() -> FaultyDevice.with(flushing, passes))) {
      Samples expected = job.expected(0);
      assertThat(Norms.squaredDistance(bank.convolve(tiny).get(0), expected))
          .isLessThan(1e-12 * Norms.squared(expected));
    }
  }
}
