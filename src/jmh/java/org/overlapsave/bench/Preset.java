package org.overlapsave.bench;

import java.util.List;
import java.util.Map;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.model.Named;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Variant;
import org.overlapsave.sweep.VariantName;

/** The grids that have a name. */
public enum Preset implements Named {
  /** A few small cases of every variant. */
  SMOKE,
  /** A sample of the paper's grid. */
  QUICK,
  /** The paper's grid. */
  PAPER,
  /** Filter lengths in small steps, to find where one method overtakes the other. */
  CROSSOVER;

  private static final String TAPS = "65,97,129,193,257,385,513,769,1025,2049,3073";

  /** {@return the preset for a user who names none} */
  public static Preset defaultFor(Kind kind) {
    return kind == Kind.GPU ? QUICK : SMOKE;
  }

  public Grid grid() {
    List<Variant> all = List.of(Variant.values());
    List<Variant> plain = List.of(Variant.C2C, Variant.R2R);
    return switch (this) {
      case SMOKE -> grid(all, "2^16,2^18", "65,257,1025", "2,8");
      case QUICK -> grid(plain, "2^18,2^21,2^23", TAPS, "2,8,32,96");
      case PAPER -> grid(all, "2^18,2^19,2^20,2^21,2^22,2^23", TAPS, "2,4,8,16,32,64,96");
      case CROSSOVER -> grid(plain, "2^21", "64..4096:32", "32");
    };
  }

  private Grid grid(List<Variant> variants, String signalLengths, String taps, String filters) {
    // On a CPU, building a kernel takes longer than measuring it, and each length is a kernel.
    Axis shared = Axis.parse(this == SMOKE ? "2048" : "256,512,1024,2048,4096,8192");
    Axis fft = Axis.parse(this == SMOKE ? "2048" : "1024,2048,4096,8192,16384");
    return new Grid(
        variants.stream().map(VariantName::of).toList(),
        List.of(Precision.SINGLE),
        Axis.parse(signalLengths),
        Axis.parse(taps),
        Axis.parse(filters),
        Axis.parse("1"),
        List.of(MethodName.SHARED, MethodName.FFT),
        Map.of(MethodName.SHARED, shared, MethodName.FFT, fft));
  }
}
