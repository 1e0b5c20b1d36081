package org.overlapsave.internal.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.run.Engine;
import org.overlapsave.internal.run.Job;
import org.overlapsave.model.DeviceException;

/** What a bank keeps from one search to the next. */
public final class Searches {
  private static final int MOST_LAYOUTS = 1024;

  final Engine engine;
  final Capacity capacity;
  final Rounding rounding;

  private final Map<List<Object>, PowerPieces> layouts = new HashMap<>();

  public Searches(Engine engine) {
    this.engine = engine;
    this.capacity = new Capacity(engine.budget());
    this.rounding = new Rounding(engine.bank());
  }

  /** {@return the job with the same transforms for another operation, if the device has kernels} */
  Optional<Job> recast(Job job, Operation operation) {
    Plan plan = new Plan(operation, job.plan().method(), job.plan().convLength());
    if (engine.device().obstacle(plan).isPresent()) {
      return Optional.empty();
    }
    try {
      engine.device().admit(plan);
    } catch (DeviceException failure) {
      return Optional.empty(); // The device keeps the cause among its faults.
    }
    return Optional.of(new Job(job.signal(), job.group(), plan, job.tile(), job.sink()));
  }

  /** {@return the layout for a key} Finding one would keep the device waiting in each stretch. */
  PowerPieces layout(List<Object> key, Supplier<PowerPieces> find) {
    if (layouts.size() == MOST_LAYOUTS) {
      layouts.clear();
    }
    return layouts.computeIfAbsent(key, unused -> find.get());
  }
}
