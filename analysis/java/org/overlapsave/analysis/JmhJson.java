package org.overlapsave.analysis;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.overlapsave.table.WholeFile;

/**
 * Writes the best points in JMH's result format, for the tools that read it. The score is the
 * device's time, and a round stands where JMH has a fork of one iteration.
 */
final class JmhJson {
  static final String FILE = "jmh.json";

  private static final String BENCHMARK = "org.overlapsave.bench.PointBenchmark.convolve";

  /** The version whose format this is. */
  private static final String JMH_VERSION = "1.37";

  /** JMH's readers take every error for this level. */
  private static final double CONFIDENCE = 0.999;

  private static final double[] PERCENTILES = {
    0, 50, 90, 95, 99, 99.9, 99.99, 99.999, 99.9999, 100
  };

  private final JsonGenerator json;

  private JmhJson(JsonGenerator json) {
    this.json = json;
  }

  static void write(Dataset dataset, List<Results> devices, Path out) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.writeStartArray();
      for (Results results : devices) {
        String jvm =
            dataset.recordsOf(results.device()).stream().map(RunRecord::jvm).findFirst().orElse("");
        for (CaseResult result : results.cases()) {
          for (Measurement best : result.bests().values()) {
            new JmhJson(json).result(best, dataset.times(best), jvm);
            json.writeRaw('\n');
          }
        }
      }
      json.writeEndArray();
    }
    WholeFile.write(out.resolve(FILE), text + "\n");
  }

  /** {@code jvm} is the JVM's name, a blank and its version. */
  private void result(Measurement row, double[] times, String jvm) throws IOException {
    int blank = jvm.lastIndexOf(' ');
    String version = jvm.substring(blank + 1);
    json.writeStartObject();
    json.writeStringField("jmhVersion", JMH_VERSION);
    json.writeStringField("benchmark", BENCHMARK);
    json.writeStringField("mode", "avgt");
    json.writeNumberField("threads", 1);
    json.writeNumberField("forks", times.length);
    json.writeStringField("jvm", "java");
    json.writeArrayFieldStart("jvmArgs");
    json.writeEndArray();
    json.writeStringField("jdkVersion", version.replaceFirst("[-+].*", ""));
    json.writeStringField("vmName", jvm.substring(0, Math.max(0, blank)));
    json.writeStringField("vmVersion", version);
    iterations("warmup", 1);
    iterations("measurement", Math.max(1, row.runs() / times.length));
    params(row);
    metric(row.deviceMs(), times);
    json.writeObjectFieldStart("secondaryMetrics");
    json.writeEndObject();
    json.writeEndObject();
  }

  private void iterations(String phase, int batchSize) throws IOException {
    json.writeNumberField(phase + "Iterations", 1);
    json.writeStringField(phase + "Time", "single-shot");
    json.writeNumberField(phase + "BatchSize", batchSize);
  }

  private void params(Measurement row) throws IOException {
    json.writeObjectFieldStart("params");
    for (Map.Entry<String, String> param : row.point().parameters().entrySet()) {
      json.writeStringField(param.getKey(), param.getValue());
    }
    json.writeStringField("device", row.device());
    json.writeEndObject();
  }

  /** Like JMH, Jackson writes a NaN as a string. */
  private void metric(double score, double[] times) throws IOException {
    double error = Estimate.halfWidth(times, CONFIDENCE);
    json.writeObjectFieldStart("primaryMetric");
    json.writeNumberField("score", score);
    json.writeNumberField("scoreError", error);
    json.writeFieldName("scoreConfidence");
    json.writeArray(new double[] {score - error, score + error}, 0, 2);
    json.writeObjectFieldStart("scorePercentiles");
    Percentile percentile = new Percentile();
    for (double rank : PERCENTILES) {
      json.writeNumberField(
          String.valueOf(rank), percentile.evaluate(times, Math.max(Double.MIN_VALUE, rank)));
    }
    json.writeEndObject();
    json.writeStringField("scoreUnit", "ms/op");
    json.writeArrayFieldStart("rawData");
    for (int round = 0; round < times.length; round++) {
      json.writeArray(times, round, 1);
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
