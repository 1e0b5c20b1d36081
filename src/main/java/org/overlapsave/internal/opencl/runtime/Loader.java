package org.overlapsave.internal.opencl.runtime;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.nio.file.Path;
import java.util.List;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.DeviceException;

/** Brings OpenCL into the process, and leaves its properties and variables as they were. */
public final class Loader {
  private static final String DRIVERS = "OCL_ICD_FILENAMES";
  private static final String TEMPORARY = "java.io.tmpdir";

  private static @Nullable DriverFolder folder;

  private static @Nullable String failure;

  private Loader() {}

  /** Does the part of {@link #start} that touches no driver. That method reports any failure. */
  public static void prepare() {
    try {
      loadLibraries();
    } catch (DeviceException | LinkageError e) {
      return;
    }
  }

  /**
   * Loads the native libraries, and runs the first OpenCL calls, which start the drivers.
   *
   * @throws DeviceException if there is no room for temporary files
   * @throws LinkageError if a library cannot be loaded
   */
  public static void start(Runnable firstCalls) {
    DriverFolder own = loadLibraries();
    String drivers = Environment.get(DRIVERS);
    try {
      SignalHandlers.keptThroughout(
          () -> {
            PoclCache.startWith(own, firstCalls);
            return own;
          });
    } finally {
      if (drivers != null) {
        // Khronos's loader cuts the list up in place, and a child would inherit only its start.
        Environment.set(DRIVERS, drivers);
      }
    }
  }

  private static synchronized DriverFolder loadLibraries() {
    if (failure != null) {
      throw new LinkageError(failure); // A class that failed to load says why only the first time.
    }
    try {
      return unpackAndLoad();
    } catch (LinkageError e) {
      failure = String.valueOf(e.getMessage());
      throw e;
    }
  }

  private static DriverFolder unpackAndLoad() {
    Path temporary = Path.of(System.getProperty(TEMPORARY)).toAbsolutePath().normalize();
    if (folder == null) {
      folder = DriverFolder.inOneOf(List.of(temporary, Folders.cache().normalize()));
      deleteAtExit(folder);
    }
    // JNA would unpack itself into the user's cache, and fail if that is full.
    String jna = System.getProperty("jna.tmpdir", folder.path.toString());
    withProperty("jna.tmpdir", jna, Loader::loadJna);
    // With one name, JVMs that start together unpack JOCL to the same file, and one dies.
    String unique = System.getProperty("uniqueLibraryNames", "true");
    Runnable jocl = () -> withProperty("uniqueLibraryNames", unique, Loader::loadJocl);
    String place = String.valueOf(folder.path.getParent());
    if (place.equals(System.getProperty(TEMPORARY))) {
      jocl.run();
    } else {
      withProperty(TEMPORARY, place, jocl);
    }
    return folder;
  }

  private static void deleteAtExit(DriverFolder own) {
    try {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> PoclCache.exit(own), "overlap-save exit"));
    } catch (IllegalStateException e) {
      return; // The JVM is already ending. The next process clears the folder.
    }
  }

  private static void loadJna() {
    NativeLibrary.getProcess();
    if (Platform.isLinux()) {
      // JOCL would report a missing loader on standard output, among the results.
      NativeLibrary.getInstance("libOpenCL.so.1");
    }
  }

  private static void loadJocl() {
    CL.stringFor_errorCode(CL.CL_SUCCESS); // Any use of the class loads its native library.
  }

  private static void withProperty(String name, String value, Runnable work) {
    String before = System.setProperty(name, value);
    try {
      work.run();
    } finally {
      if (before == null) {
        System.clearProperty(name);
      } else {
        System.setProperty(name, before);
      }
    }
  }
}
