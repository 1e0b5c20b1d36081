package org.overlapsave.io;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.overlapsave.model.InputException;

/** Finds the samples of a SigMF recording. Its captures follow each other as one signal. */
final class SigmfReader {
  private static final Pattern DATATYPE =
      Pattern.compile("([cr])(f32|f64|[iu]32|[iu]16|[iu]8)(_le|_be)?");

  private final Path meta;
  private final SigmfFields global;
  private final List<SigmfFields> captures;

  private SigmfReader(Path meta, SigmfFields top) {
    this.meta = meta;
    this.global =
        top.get("global", SigmfFields.class, "an object")
            .orElseThrow(() -> top.error("global", "an object"));
    this.captures = top.objects("captures");
  }

  static SampleFile read(InputFile input, OpenInput files) throws IOException {
    Path meta = input.files().get(0);
    SigmfReader reader =
        new SigmfReader(meta, SigmfFields.parse(meta, Channels.newInputStream(files.open(meta))));
    reader.refuseExtensions();
    Path dataset = reader.dataset(input.files().get(1));
    try {
      return reader.samples(input, dataset, files.open(dataset));
    } catch (ArithmeticException e) {
      throw new InputException("%s promises more bytes than any file holds", meta);
    }
  }

  private void refuseExtensions() {
    for (SigmfFields extension : global.objects("core:extensions")) {
      if (!extension.get("optional", Boolean.class, "true or false").orElse(true)) {
        throw new InputException(
            "%s cannot be read without the extension '%s', which is not supported",
            meta, extension.get("name", String.class, "text").orElse(""));
      }
    }
  }

  private Path dataset(Path conforming) {
    Optional<String> name = global.get("core:dataset", String.class, "text");
    if (name.isPresent() && !name.get().matches("[^/\\\\\\x00]+")) {
      throw global.error("core:dataset", "the name of a file in the same folder");
    }
    Path dataset = name.map(meta::resolveSibling).orElse(conforming);
    if (global.get("core:metadata_only", Boolean.class, "true or false").orElse(false)
        && !Files.exists(dataset)) {
      throw new InputException("%s has no samples: it says core:metadata_only", meta);
    }
    return dataset;
  }

  private SampleFile samples(InputFile input, Path dataset, FileChannel channel)
      throws IOException {
    long channels = global.count("core:num_channels", 1);
    if (channels < 1 || channels > Integer.MAX_VALUE) {
      throw global.error("core:num_channels", "from 1 to 2^31 - 1");
    }
    RowLayout layout = new RowLayout(encoding(), (int) channels, RowLayout.UNKNOWN, true);
    NavigableMap<Long, Long> gaps = gaps(layout.frameBytes());
    long others =
        Math.addExact(gaps.lastEntry().getValue(), global.count("core:trailing_bytes", 0));
    if (channel.size() - others < gaps.lastKey()) {
      throw new InputException(
          "%s is cut off: its metadata promises at least %d bytes, but it holds %d",
          dataset, Math.addExact(others, gaps.lastKey()), channel.size());
    }
    layout = input.apply(Header.filling(dataset.toString(), layout, channel.size() - others));
    Extents extents = new Extents(array(gaps.keySet()), array(gaps.values()));
    return SampleFile.of(
            new SampleStore(input.name(), channel, extents, layout), false, recording())
        .noting(null, captures.size() > 1 ? captures.size() + " captures joined" : "");
  }

  /** {@return the header bytes so far, for the byte of samples at which each capture starts} */
  private NavigableMap<Long, Long> gaps(long frameBytes) {
    NavigableMap<Long, Long> gaps = new TreeMap<>(Map.of(0L, 0L));
    long offset = global.count("core:offset", 0);
    // Indices count from core:offset, but many writers count them from the dataset's start.
    long origin =
        captures.stream().allMatch(each -> each.count("core:sample_start", 0) >= offset)
            ? offset
            : 0;
    for (SigmfFields capture : captures) {
      long start = Math.multiplyExact(capture.count("core:sample_start", 0) - origin, frameBytes);
      if (start < gaps.lastKey()) {
        throw capture.error("core:sample_start", "in rising order among the captures");
      }
      gaps.put(
          start, Math.addExact(gaps.lastEntry().getValue(), capture.count("core:header_bytes", 0)));
    }
    return gaps;
  }

  private Encoding encoding() {
    String datatype = global.get("core:datatype", String.class, "text").orElse("");
    Matcher parts = DATATYPE.matcher(datatype.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches() || (parts.group(3) == null && !parts.group(2).endsWith("8"))) {
      throw global.error(
          "core:datatype",
          "c or r, then i8 or u8, or f32, f64, i16, i32, u16 or u32 with _le or _be");
    }
    String number = parts.group(2);
    return Encoding.recorded(
        Scalar.of(number.substring(0, 1), Integer.parseInt(number.substring(1))).orElseThrow(),
        parts.group(1).equals("c"),
        "_be".equals(parts.group(3)) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  /** Early versions of SigMF gave the rate in each capture. */
  private Recording recording() {
    double rate = Double.NaN;
    for (SigmfFields each : Stream.concat(Stream.of(global), captures.stream()).toList()) {
      double own = each.number("core:sample_rate");
      if (own <= 0) {
        throw each.error("core:sample_rate", "above 0");
      }
      if (Math.abs(own - rate) > 0) {
        throw new InputException(
            "%s has sample rates that differ: %s and %s Hz",
            meta, Recording.plain(rate), Recording.plain(own));
      }
      rate = Double.isNaN(own) ? rate : own;
    }
    List<Double> centres =
        captures.stream().map(each -> each.number("core:frequency")).distinct().toList();
    return new Recording(rate, centres.size() == 1 ? centres.get(0) : Double.NaN);
  }

  private static long[] array(Collection<Long> numbers) {
    return numbers.stream().mapToLong(Long::longValue).toArray();
  }
}
