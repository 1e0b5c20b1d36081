package org.overlapsave.io;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Precision;
import org.overlapsave.table.Table;

/**
 * How to read sample files.
 *
 * @param precision the precision to convert to, or null for the one that the files need
 * @param comma what the comma in {@code 1,5} means, or null if a file must show it
 * @param original whether two columns of text are one complex sample however they look, as they are
 *     to the original's programs
 * @param scratch the folder for spools
 */
public record ReadOptions(
    @Nullable Precision precision,
    Table.@Nullable Comma comma,
    boolean original,
    Path scratch,
    Meter meter) {}
