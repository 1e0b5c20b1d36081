package org.overlapsave.model;

/** One timed configuration: a case, computed one way. */
public record Point(Case of, Method method, int convLength) {}
