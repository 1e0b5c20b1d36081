/** A user's own kernel as a method of a sweep: its file, its launch and its sizes. */
@NullMarked
package org.overlapsave.bench.user;

import org.jspecify.annotations.NullMarked;
