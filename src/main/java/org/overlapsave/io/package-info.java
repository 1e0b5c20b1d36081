/** Sample files: NPY, raw and text. Not for use outside this project. */
@NullMarked
package org.overlapsave.io;

import org.jspecify.annotations.NullMarked;
