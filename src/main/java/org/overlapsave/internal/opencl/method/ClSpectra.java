package org.overlapsave.internal.opencl.method;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.ClContext;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.opencl.runtime.Transfers;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Filters;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Owns what a method's kernels read: the filters' spectra, their table and the twiddles. */
public final class ClSpectra implements Spectra {
  private static final int UPLOAD_BYTES = ClContext.KEPT_STAGING_BYTES / 2;

  private final ClMethod method;
  private final int filterCount;
  private final Device device;
  private final List<Memory> owned = new ArrayList<>();

  private ClSpectra(Device device, ClMethod method, int filterCount) {
    this.device = device;
    this.method = method;
    this.filterCount = filterCount;
  }

  /**
   * Puts filters on the device as complex rows of the convolution length, lets {@code finish} turn
   * those into what the method reads, and waits.
   */
  public static ClSpectra prepare(
      Workbench bench, ClMethod method, FilterRows filters, Consumer<ClSpectra> finish) {
    Plan plan = method.plan();
    return of(
        bench,
        method,
        filters.count(),
        prepared -> {
          Transfers transfers = bench.commands().transfers();
          transfers.write(
              Roots.table(plan.operation().precision(), plan.convLength()),
              prepared.allocate(plan.spectrumBytes()),
              0);
          transfers.write(
              table(filters),
              prepared.allocate((long) FilterRows.ENTRY_BYTES * filters.count()),
              0);
          upload(bench, plan, filters, prepared.allocate(plan.spectrumBytes() * filters.count()));
          finish.accept(prepared);
        });
  }

  /** Lets {@code fill} allocate and write whatever a method reads, and waits. */
  public static ClSpectra of(
      Workbench bench, ClMethod method, int filterCount, Consumer<ClSpectra> fill) {
    ClSpectra prepared = new ClSpectra(bench.device(), method, filterCount);
    try {
      fill.accept(prepared);
      bench.commands().finish();
      return prepared;
    } catch (RuntimeException | Error e) {
      prepared.close();
      throw e;
    }
  }

  /** {@return more device memory, which lasts as long as the spectra} */
  public Memory allocate(long bytes) {
    Memory memory = device.allocate(bytes);
    owned.add(memory);
    return memory;
  }

  /** {@return the structs {@code Filter} of lib/span.cl} */
  private static ByteBuffer table(FilterRows filters) {
    ByteBuffer table = Calls.direct(Math.multiplyExact(FilterRows.ENTRY_BYTES, filters.count()));
    for (int i = 0; i < filters.count(); i++) {
      FilterRows.Entry entry = filters.entry(i);
      table.putLong(entry.shift().high()).putLong(entry.shift().low());
      table.putInt(entry.row()).putInt(entry.number()).putInt(entry.exponent()).putInt(0);
    }
    return table.flip();
  }

  /**
   * A large bank goes through two halves of pinned memory: one is filled while the other is sent.
   */
  private static void upload(Workbench bench, Plan plan, FilterRows filters, Memory rows) {
    Commands commands = bench.commands();
    SampleType type = SampleType.of(plan.operation().precision(), true);
    int taps = plan.operation().filterLength();
    int bytes = taps * type.bytes();
    int batch = Math.max(1, Math.min(filters.count(), UPLOAD_BYTES / bytes));
    long pitch = plan.spectrumBytes();
    commands.fill(rows, rows.bytes(), 0);
    Consumer<ByteBuffer> send =
        host -> {
          for (int first = 0; first < filters.count(); first += batch) {
            int from = first;
            int count = Math.min(batch, filters.count() - first);
            ByteBuffer half = host.slice(first / batch % 2 * batch * bytes, count * bytes);
            Samples packed = Samples.of(type, half.order(ByteOrder.nativeOrder()));
            Parallel.forEach(
                count,
                Math.min(Filters.threadsFor(taps), half.capacity() >> 16),
                i -> filters.read(from + i, packed.slice(i * taps, taps)));
            if (first > 0) {
              commands.finish();
            }
            commands
                .transfers()
                .write(half, new Transfers.Block(rows, first * pitch, pitch, count, bytes));
            commands.flush();
          }
        };
    if (batch == filters.count()) {
      send.accept(Calls.direct(batch * bytes));
      return;
    }
    commands
        .context()
        .withStaging(
            2 * Math.max(UPLOAD_BYTES, bytes),
            host -> {
              try {
                send.accept(host);
              } finally {
                commands.finish();
              }
            });
  }

  public ClMethod method() {
    return method;
  }

  /** {@return a buffer, by the order in which they were allocated} */
  public Memory memory(int index) {
    return owned.get(index);
  }

  public Memory roots() {
    return owned.get(0);
  }

  public Memory table() {
    return owned.get(1);
  }

  public Memory spectra() {
    return owned.get(2);
  }

  @Override
  public Plan plan() {
    return method.plan();
  }

  @Override
  public int filterCount() {
    return filterCount;
  }

  @Override
  public void close() {
    owned.forEach(Memory::close);
  }
}
