package org.overlapsave.internal.opencl.method;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.internal.plan.UserStep;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** Adds the build options that follow from an operation. The kernels' files explain each. */
public record Builds(Operation operation, boolean scaled, boolean ptx) {
  /** The head of a function's definition, or of a macro's. */
  private static final Pattern NAMES =
      Pattern.compile(
          "(?m)^\\s*#\\s*define\\s+(\\w+)|\\b(?:real|cplx|void|int|uint|long|bool|float\\d*|double\\d*)\\s+(\\w+)\\s*\\(");

  public Build onDevice(Build build) {
    return build.with("NVIDIA", ptx);
  }

  /** For lib/span.cl. */
  public Build spanning(Build build) {
    return build
        .with("RIDERS", operation.riders())
        .with("CHANNELS", operation.has(Feature.CHANNELS));
  }

  /** {@return whether each segment is divided by a power of two of its own} */
  boolean normalised() {
    SampleType signal = operation.signal();
    return scaled && !signal.integer() && signal.precision() == operation.precision();
  }

  private Build scaling(Build build) {
    return spanning(build).with("SCALED", scaled).with("NORMALISED", normalised());
  }

  /** For lib/input.cl. */
  public Build reading(Build build) {
    SampleType signal = operation.signal();
    Build reading = scaling(build).with("COMPLEX_SIGNAL", signal.complex());
    return switch (signal) {
      case F32, CF32 -> reading.with("STORED", "float");
      case F64, CF64 -> reading.with("STORED", "double");
      case S16, CS16 -> reading.with("STORED", "short").with("FULL_SCALE", 32768).with("MIDDLE", 0);
      case CS8 -> reading.with("STORED", "char").with("FULL_SCALE", 128).with("MIDDLE", 0);
      case CU8 -> reading.with("STORED", "uchar").with("FULL_SCALE", 128).with("MIDDLE", 128);
    };
  }

  /** For lib/output.cl. */
  public Build emitting(Build build) {
    Build emitting = processing(scaling(build)).with("DECIMATION", operation.decimation());
    for (Feature feature :
        List.of(Feature.DETECT, Feature.WITH_VALUE, Feature.SHIFTED, Feature.SCATTERED)) {
      emitting = emitting.with(feature.name(), operation.has(feature));
    }
    return emitting;
  }

  /** For lib/post.cl. */
  public Build processing(Build build) {
    Step step = operation.step();
    UserStep user = step.user();
    return build
        .with("RIDERS", operation.riders())
        .with("POST_" + (user == null ? step.post().name() : "USER"), true)
        .with("REACH", step.reach())
        .with("DEGREE", step.degree())
        .with("COMPLEX_RESULT", operation.output().complex())
        .after(user == null ? "" : preamble(user));
  }

  /**
   * A user's code comes first, so that none of our names can disturb it. Its own macros end with
   * it, and its other functions get a prefix, so that they cannot disturb ours.
   */
  private String preamble(UserStep user) {
    boolean wide = operation.precision() == Precision.DOUBLE;
    StringBuilder before =
        new StringBuilder(wide ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "");
    before.append(
        wide
            ? "#define real double\n#define cplx double2\n"
            : "#define real float\n#define cplx float2\n");
    StringBuilder after = new StringBuilder("\n\n#undef real\n#undef cplx\n");
    for (Matcher name = NAMES.matcher(UserStep.withoutComments(user.source())); name.find(); ) {
      String function = name.group(2);
      if (function == null) {
        after.append("#undef ").append(name.group(1)).append('\n');
      } else if (!function.equals("post")) {
        before.append("#undef ").append(function).append('\n');
        before.append("#define ").append(function).append(" users_").append(function).append('\n');
        after.append("#undef ").append(function).append('\n');
      }
    }
    return before + Sources.numbered(user.name(), user.source()) + after;
  }
}
