package org.overlapsave.internal.opencl.method;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;

/** The values for the parameter lists that kernels share: {@code INPUT} and {@code SPAN}. */
public final class Arguments {
  private final Span span;
  private final Precision precision;
  private final int[] struct;
  private final Memory table;
  private final Memory peaks;

  /** For a scaled span, this also queues the kernel that finds each segment's peak. */
  public Arguments(Workbench bench, Transform transform, ClSpectra spectra, Span span) {
    Plan plan = transform.plan();
    Operation operation = plan.operation();
    this.span = span;
    this.precision = operation.precision();
    this.table = spectra.table();
    this.peaks =
        transform.options(span.scale().scaled()).normalised()
            ? bench.peaks(
                span.signal(),
                span.channels(),
                span.signalLength(),
                Stretches.segments(plan, span, transform.perChannel(span.count())))
            : table; // Any buffer will do for one that is never read.
    this.struct = struct(transform, span);
  }

  /** {@return the struct {@code Span} of lib/span.cl} */
  public static int[] struct(Transform transform, Span span) {
    Plan plan = transform.plan();
    Operation operation = plan.operation();
    int perChannel = transform.perChannel(span.count());
    ByteBuffer bytes =
        ByteBuffer.allocate(12 * Integer.BYTES + 4 * Long.BYTES).order(ByteOrder.nativeOrder());
    bytes.putLong(span.signal().offset());
    bytes.putInt(span.signalLength()).putInt(span.first() + (int) operation.reach());
    bytes.putInt((int) operation.extent(span.count())).putInt(plan.overlap()).putInt(plan.hop());
    bytes.putInt(span.channels() * perChannel).putInt(span.firstFilter()).putInt(span.filters());
    bytes.putInt(perChannel).putInt(span.filterStep()).putInt(span.scale().exponent()).putInt(0);
    bytes.putLong(span.signal().pitch());
    bytes.putLong(span.origin()).putLong(span.time());
    int[] struct = new int[bytes.capacity() / Integer.BYTES];
    bytes.flip().asIntBuffer().get(struct);
    return struct;
  }

  public boolean scaled() {
    return span.scale().scaled();
  }

  /** {@return the values for {@code INPUT} of lib/input.cl} */
  public List<Object> input() {
    return List.of(span.signal().memory(), real(precision, span.scale().gain()));
  }

  /** {@return the values for {@code SPAN} of lib/span.cl} */
  public List<Object> span() {
    return List.of(struct, table, peaks);
  }

  /** {@return the struct {@code Span} alone} */
  public int[] struct() {
    return struct;
  }

  /** {@return a number as the kernels' type {@code real}} */
  public static Object real(Precision precision, double value) {
    return precision == Precision.SINGLE ? (Object) (float) value : (Object) value;
  }

  /** {@return one list of single values, lists of them and outputs} */
  public static List<Object> of(Object... parts) {
    List<Object> all = new ArrayList<>(16);
    for (Object part : parts) {
      if (part instanceof Output output) {
        all.addAll(output.arguments());
      } else if (part instanceof List<?> list) {
        all.addAll(list);
      } else {
        all.add(part);
      }
    }
    return all;
  }
}
