package org.overlapsave.testing;

import static org.junit.platform.engine.discovery.ClassNameFilter.includeClassNamePatterns;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;

import java.io.PrintWriter;
import java.util.Arrays;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;

/**
 * Runs tests from ols-tests.jar, without Maven. Each argument is the simple name of a test class.
 * With none, it runs the tests of the library and its internals. The exit status is 1 if a test
 * fails, and 2 if there is no such device or class.
 */
public final class RunTests {
  private static final String LIBRARY = "org\\.overlapsave\\.(internal\\..*|model\\.)?\\w+Test";
  private static final int TRACE_LINES = 6;

  private RunTests() {}

  public static void main(String[] names) {
    try {
      DeviceInfo device = Devices.select(Needs.OPEN_CL).info();
      System.out.println("Device: " + device.name() + " (" + device.driver() + ")");
    } catch (InputException e) {
      refuse(e.getMessage());
    }
    String[] patterns =
        names.length == 0
            ? new String[] {LIBRARY}
            : Arrays.stream(names).map(RunTests::patternOf).toArray(String[]::new);
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create().execute(request(patterns), listener, new ClassTimes());
    TestExecutionSummary summary = listener.getSummary();
    PrintWriter out = new PrintWriter(System.out, true);
    summary.printFailuresTo(out, TRACE_LINES);
    summary.printTo(out);
    System.exit(
        summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0 ? 0 : 1);
  }

  private static String patternOf(String name) {
    String pattern = "(.*\\.)?\\Q" + name + "\\E";
    if (!LauncherFactory.create().discover(request(pattern)).containsTests()) {
      refuse("there is no test class " + name);
    }
    return pattern;
  }

  private static LauncherDiscoveryRequest request(String... patterns) {
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(selectPackage("org.overlapsave"))
        .filters(includeClassNamePatterns(patterns))
        .build();
  }

  private static void refuse(String reason) {
    System.err.println(reason);
    System.exit(2);
  }

  /** Reports as it goes, so that a run that is cut short still tells something. */
  private static final class ClassTimes implements TestExecutionListener {
    private long last = System.nanoTime();

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
      if (result.getStatus() == TestExecutionResult.Status.FAILED) {
        System.out.println(
            "FAILED " + test.getUniqueId() + ": " + result.getThrowable().orElse(null));
      }
      if (test.getSource().orElse(null) instanceof ClassSource) {
        System.out.printf("%s: %.1f s%n", test.getDisplayName(), (System.nanoTime() - last) / 1e9);
        last = System.nanoTime();
      }
    }
  }
}
