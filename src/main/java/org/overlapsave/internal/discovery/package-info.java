/** Finds the devices and picks one. Not for use outside this project. */
@NullMarked
package org.overlapsave.internal.discovery;

import org.jspecify.annotations.NullMarked;
