/** Finds the devices and picks one. Not for use outside this project. */
@NullMarked
package org.overlapsave.device;

import org.jspecify.annotations.NullMarked;
