package org.overlapsave.table;

/** What follows the {@code #} on a line of a table that holds nothing else. */
public record Comment(long line, String text) {}
