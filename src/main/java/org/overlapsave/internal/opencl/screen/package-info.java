/**
 * The screen: a search in half precision that only marks what may hold a hit, after which the exact
 * kernels redo what is marked. Its kernels are in kernels/screen.
 */
@NullMarked
package org.overlapsave.internal.opencl.screen;

import org.jspecify.annotations.NullMarked;
