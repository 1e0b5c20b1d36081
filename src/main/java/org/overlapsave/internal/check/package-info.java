/** Holds a device's output against a direct convolution. Not for use outside this project. */
@NullMarked
package org.overlapsave.internal.check;

import org.jspecify.annotations.NullMarked;
