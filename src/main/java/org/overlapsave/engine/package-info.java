/** What a device must do, and the arithmetic of segments. Not for use outside this project. */
@NullMarked
package org.overlapsave.engine;

import org.jspecify.annotations.NullMarked;
