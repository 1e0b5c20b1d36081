package org.overlapsave.internal.run;

import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;

/** A bank's options. Null and 0 leave the choice to the pipeline. */
public record Settings(
    Post post,
    double step,
    @Nullable Precision precision,
    @Nullable Method method,
    int convLength,
    long memoryLimit) {}
