package org.overlapsave.internal.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;

/**
 * How a bank's filters are applied. Null and 0 leave a choice to the engine.
 *
 * @param paired whether channel i goes through filter i alone
 * @param shifts the frequencies by which the signal is shifted, or none
 * @param spacing the distance between samples, which a derivative divides by
 * @param screen whether a search may go through the screen
 */
public record Options(
    Framing framing,
    boolean paired,
    List<Frequency> shifts,
    int decimation,
    Step step,
    double spacing,
    @Nullable Precision precision,
    @Nullable Method method,
    int convLength,
    long memoryLimit,
    boolean screen) {}
