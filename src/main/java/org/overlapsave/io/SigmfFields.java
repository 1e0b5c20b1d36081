package org.overlapsave.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.overlapsave.model.InputException;

/**
 * An object in SigMF's metadata, with those of its fields that bear on the samples. The others,
 * such as the annotations, are passed over unread, however many they are.
 */
final class SigmfFields {
  private static final Set<String> NEEDED =
      Set.of(
          "global",
          "captures",
          "name",
          "optional",
          "core:datatype",
          "core:sample_rate",
          "core:num_channels",
          "core:dataset",
          "core:metadata_only",
          "core:offset",
          "core:trailing_bytes",
          "core:extensions",
          "core:sample_start",
          "core:header_bytes",
          "core:frequency");

  private final Path file;
  private final Map<String, Object> values = new HashMap<>();

  private SigmfFields(Path file) {
    this.file = file;
  }

  static SigmfFields parse(Path file, InputStream in) throws IOException {
    JsonFactory factory =
        JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
    try (JsonParser json = factory.createParser(in)) {
      if (json.nextToken() == JsonToken.START_OBJECT
          && value(file, json) instanceof SigmfFields top
          && json.nextToken() == null) {
        return top;
      }
      throw new InputException("%s is not SigMF metadata, which is one JSON object", file);
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw new InputException(
          "%s, line %d: this is not valid JSON: %s", file, line, e.getOriginalMessage());
    } catch (CharConversionException e) {
      throw new InputException("%s is not valid JSON: %s", file, String.valueOf(e.getMessage()));
    }
  }

  private static Object value(Path file, JsonParser json) throws IOException {
    if (json.isExpectedStartArrayToken()) {
      List<Object> items = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(file, json));
      }
      return items;
    }
    if (!json.isExpectedStartObjectToken()) {
      JsonToken token = json.currentToken();
      return token.isNumeric()
          ? json.getDecimalValue()
          : token.isBoolean() ? json.getBooleanValue() : json.getText();
    }
    SigmfFields object = new SigmfFields(file);
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      String key = name.strip().toLowerCase(Locale.ROOT);
      if (json.nextToken() != JsonToken.VALUE_NULL && NEEDED.contains(key)) {
        object.values.put(key, value(file, json));
      }
      json.skipChildren();
    }
    return object;
  }

  <T> Optional<T> get(String field, Class<T> type, String expected) {
    Object value = values.get(field);
    if (value != null && !type.isInstance(value)) {
      throw error(field, expected);
    }
    return Optional.ofNullable(type.cast(value));
  }

  /** {@return the objects of an array, and none if the field is absent} */
  List<SigmfFields> objects(String field) {
    List<?> items = get(field, List.class, "an array of objects").orElse(List.of());
    if (!items.stream().allMatch(SigmfFields.class::isInstance)) {
      throw error(field, "an array of objects");
    }
    return items.stream().map(SigmfFields.class::cast).toList();
  }

  /** {@return a number, or NaN if the field is absent} */
  double number(String field) {
    double number =
        get(field, BigDecimal.class, "a number").map(BigDecimal::doubleValue).orElse(Double.NaN);
    if (Double.isInfinite(number)) {
      throw error(field, "a finite number");
    }
    return number;
  }

  long count(String field, long absent) {
    try {
      long count =
          get(field, BigDecimal.class, "a whole number")
              .map(BigDecimal::longValueExact)
              .orElse(absent);
      if (count < 0) {
        throw error(field, "0 or more");
      }
      return count;
    } catch (ArithmeticException e) {
      throw error(field, "a whole number below 2^63");
    }
  }

  InputException error(String field, String expected) {
    Object value = values.get(field);
    String found =
        value == null
            ? ", and is missing"
            : value instanceof String
                ? ", not the text '" + value + "'"
                : value instanceof BigDecimal ? ", not " + value : "";
    return new InputException("%s: %s must be %s%s", file, field, expected, found);
  }
}
