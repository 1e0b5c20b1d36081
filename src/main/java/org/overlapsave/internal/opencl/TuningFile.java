package org.overlapsave.internal.opencl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.overlapsave.internal.host.FileNames;
import org.overlapsave.internal.opencl.method.KernelSettings;
import org.overlapsave.internal.opencl.runtime.Folders;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.opencl.runtime.Sources;

/** The settings that {@code ols tune} found for a device, and what they are good for. */
record TuningFile(Path path, Hardware hardware) {
  private static final String FORMAT = "1";
  private static final String CHECKSUM = "checksum";

  /** Recorded, but not held against a file: a layout is checked before use on any kernels. */
  private static final String KERNELS = "kernel-version";

  static TuningFile of(Hardware hardware) {
    String name = FileNames.key(hardware.info().name());
    return new TuningFile(Folders.config().resolve("tuning-" + name + ".properties"), hardware);
  }

  /** {@return the content of a file that holds these settings} */
  String text(Map<String, String> tuned) {
    NavigableMap<String, String> entries = new TreeMap<>(tuned);
    entries.putAll(origin());
    entries.put(KERNELS, Sources.hash(Sources.all()));
    String body = KernelSettings.text(entries);
    return "# Written by 'ols tune'. Delete it to go back to the shipped settings.\n"
        + body
        + KernelSettings.text(new TreeMap<>(Map.of(CHECKSUM, Sources.hash(body))));
  }

  /** {@return the settings, unless there is no file or it is set aside with a message} */
  Optional<NavigableMap<String, String>> read(Consumer<String> messages) {
    if (!Files.exists(path)) {
      return Optional.empty();
    }
    try {
      NavigableMap<String, String> entries = KernelSettings.parse(Files.readString(path));
      String checksum = entries.remove(CHECKSUM);
      if (!Sources.hash(KernelSettings.text(entries)).equals(checksum)) {
        return setAside("it is damaged", messages);
      }
      for (Map.Entry<String, String> wanted : origin().entrySet()) {
        if (!wanted.getValue().equals(entries.remove(wanted.getKey()))) {
          return setAside("it is stale, made for another " + wanted.getKey(), messages);
        }
      }
      entries.remove(KERNELS);
      return Optional.of(entries);
    } catch (IOException | IllegalArgumentException e) {
      return setAside("it is damaged or unreadable (" + e + ")", messages);
    }
  }

  /** The file stays where it is: another node with the same home may have the matching driver. */
  private Optional<NavigableMap<String, String>> setAside(
      String reason, Consumer<String> messages) {
    messages.accept(
        "The tuning file "
            + path
            + " is set aside: "
            + reason
            + ". Run 'ols tune' again, or delete it.");
    return Optional.empty();
  }

  private NavigableMap<String, String> origin() {
    return new TreeMap<>(
        Map.of(
            "format", FORMAT,
            "device", plain(hardware.info().name()),
            "driver", plain(hardware.info().driver())));
  }

  /** Leaves out what a properties file would read as an escape or a new line. */
  private static String plain(String text) {
    return text.replaceAll("[\\\\\\p{Cntrl}]", "_");
  }
}
