package org.overlapsave.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.overlapsave.model.InputException;
import org.overlapsave.table.WholeFile;

/** The two files of a SigMF recording, and the metadata of one that is written. */
final class Sigmf {
  private static final String VERSION = "1.2.0";

  private Sigmf() {}

  /** {@return the metadata and the dataset, given either or their common base} */
  static List<Path> files(Path either) {
    if (either.equals(WholeFile.STANDARD)) {
      throw new InputException(
          "a SigMF recording is two files, so it cannot go through -; use a raw format");
    }
    String name = either.toString();
    boolean named = Format.SIGMF_META.ends(either) || Format.SIGMF_DATA.ends(either);
    String base = named ? name.substring(0, name.length() - "meta".length()) : name + ".sigmf-";
    boolean capitals = named && name.endsWith("A");
    return List.of(
        Path.of(base + (capitals ? "META" : "meta")), Path.of(base + (capitals ? "DATA" : "data")));
  }

  static ByteBuffer metadata(RowLayout layout, Recording recording) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
      Encoding encoding = layout.encoding();
      json.writeStartObject();
      json.writeObjectFieldStart("global");
      json.writeStringField(
          "core:datatype", (encoding.complex() ? "cf" : "rf") + encoding.scalar().bits + "_le");
      json.writeStringField("core:version", VERSION);
      json.writeNumberField("core:num_channels", layout.rows());
      writeIfKnown(json, "core:sample_rate", recording.rate());
      json.writeStringField("core:recorder", "overlap-save");
      json.writeEndObject();
      json.writeArrayFieldStart("captures");
      json.writeStartObject();
      json.writeNumberField("core:sample_start", 0);
      writeIfKnown(json, "core:frequency", recording.frequency());
      json.writeEndObject();
      json.writeEndArray();
      json.writeArrayFieldStart("annotations");
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
    return ByteBuffer.wrap(text.toByteArray());
  }

  private static void writeIfKnown(JsonGenerator json, String field, double value)
      throws IOException {
    if (!Double.isNaN(value)) {
      json.writeFieldName(field);
      json.writeNumber(Recording.plain(value));
    }
  }
}
