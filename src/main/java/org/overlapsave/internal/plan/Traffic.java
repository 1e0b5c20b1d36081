package org.overlapsave.internal.plan;

/** Where a job's signal comes from, or its output goes, as far as that decides its tiles. */
public enum Traffic {
  /** Nothing crosses the link, or only hits do. */
  NONE,
  /** The samples cross the link, and the host copies them through a slot's pinned memory. */
  STAGED,
  /** The samples cross the link from or to the user's own pinned memory. */
  PINNED
}
