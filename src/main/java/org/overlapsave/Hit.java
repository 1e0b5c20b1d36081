package org.overlapsave;

/**
 * A sample that a search selected.
 *
 * @param filter its filter, from 0
 * @param sample its index in that filter's output
 * @param value the statistic there
 */
public record Hit(int filter, long sample, double value) {}
