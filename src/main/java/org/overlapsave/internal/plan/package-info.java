/** What to compute, as data: operations, plans, and the tiles that a job is cut into. */
@NullMarked
package org.overlapsave.internal.plan;

import org.jspecify.annotations.NullMarked;
