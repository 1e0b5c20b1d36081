package org.overlapsave.testing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the values of a JSON file, each under its path, such as /0/params/method. */
public final class JsonLeaves {
  private JsonLeaves() {}

  public static Map<String, String> of(Path file) throws IOException {
    Map<String, String> leaves = new LinkedHashMap<>();
    try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
      while (json.nextToken() != null) {
        if (json.currentToken().isScalarValue()) {
          leaves.put(json.getParsingContext().pathAsPointer().toString(), json.getText());
        }
      }
    }
    return leaves;
  }
}
