package org.overlapsave.bench.library;

/** The call that is timed, and a check that throws if its answer is wrong. */
record Call(Runnable run, Runnable verify) {}
