package org.overlapsave.testing;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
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

  public static void main(String[] names) throws IOException, URISyntaxException {
    try {
      DeviceInfo device = Devices.select(Needs.OPEN_CL).info();
      System.out.println("Device: " + device.name() + " (" + device.driver() + ")");
    } catch (InputException e) {
      refuse(e.getMessage());
    }
    List<String> classes = classesOfThisJar();
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    for (String name : names) {
      List<ClassSelector> named = matching(classes, "(.*\\.)?" + Pattern.quote(name));
      if (named.isEmpty()) {
        refuse("there is no test class " + name);
      }
      request.selectors(named);
    }
    if (names.length == 0) {
      request.selectors(matching(classes, LIBRARY));
    }
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create().execute(request.build(), listener, new ClassTimes());
    TestExecutionSummary summary = listener.getSummary();
    PrintWriter out = new PrintWriter(System.out, true);
    summary.printFailuresTo(out, TRACE_LINES);
    summary.printTo(out);
    System.exit(
        summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0 ? 0 : 1);
  }

  /** JUnit's own search of a jar needs the module jdk.zipfs, which a small runtime may lack. */
  private static List<String> classesOfThisJar() throws IOException, URISyntaxException {
    URL location = RunTests.class.getProtectionDomain().getCodeSource().getLocation();
    try (JarFile jar = new JarFile(new File(location.toURI()))) {
      return jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.startsWith("org/overlapsave/") && name.endsWith(".class"))
          .map(name -> name.replaceAll("\\.class$", "").replace('/', '.'))
          .sorted()
          .toList();
    }
  }

  private static List<ClassSelector> matching(List<String> classes, String pattern) {
    return classes.stream()
        .filter(name -> name.matches(pattern))
        .map(DiscoverySelectors::selectClass)
        .toList();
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
