package org.overlapsave.bench;

import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.overlapsave.internal.check.WrongResultException;
import org.overlapsave.model.DeviceException;

/** Has JMH time batches of launches, silently, and hands over each iteration as it ends. */
final class SingleShots {
  private SingleShots() {}

  /** {@return options for iterations of a number of launches each, in this JVM} */
  static ChainedOptionsBuilder of(Class<?> benchmark, int launches, Sampling sampling) {
    return new OptionsBuilder()
        .include(benchmark.getName())
        .mode(Mode.SingleShotTime)
        .forks(0)
        .warmupIterations(0)
        .measurementIterations(1)
        .measurementBatchSize(launches)
        .shouldFailOnError(true)
        .param("coldCache", String.valueOf(sampling.coldCache()));
  }

  /** {@return the mean of the iterations' scores: the host's milliseconds for a whole batch} */
  static double run(ChainedOptionsBuilder options, Consumer<IterationResult> iterations) {
    OutputFormat listener =
        (OutputFormat)
            Proxy.newProxyInstance(
                OutputFormat.class.getClassLoader(),
                new Class<?>[] {OutputFormat.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("iterationResult")) {
                    iterations.accept((IterationResult) arguments[arguments.length - 1]);
                  }
                  return null;
                });
    try {
      return new Runner(options.build(), listener).runSingle().getPrimaryResult().getScore();
    } catch (RunnerException e) {
      // JMH hangs what the benchmark threw on the cause, as a suppressed exception.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwable thrown = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
      throw thrown instanceof WrongResultException wrong
          ? wrong
          : new DeviceException("%s", Worker.describe(thrown));
    }
  }
}
