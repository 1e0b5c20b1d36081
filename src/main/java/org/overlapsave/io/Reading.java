package org.overlapsave.io;

import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Precision;
import org.overlapsave.table.Table;

/**
 * How to read sample files.
 *
 * @param formats what a file's name says of its format
 * @param precision the precision to convert to, or null for the one that the files need
 * @param comma what the comma in {@code 1,5} means, or null if a file must show it
 * @param scratch the folder for spools
 */
public record Reading(
    Function<Path, Format> formats,
    @Nullable Precision precision,
    Table.@Nullable Comma comma,
    Path scratch,
    Meter meter) {}
