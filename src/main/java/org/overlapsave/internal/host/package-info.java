/** The host's side of things: parallel loops, folders and locks. */
@NullMarked
package org.overlapsave.internal.host;

import org.jspecify.annotations.NullMarked;
