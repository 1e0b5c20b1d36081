/** The Java side of the Python package, which lets the library work in NumPy's memory. */
@NullMarked
package org.overlapsave.python;

import org.jspecify.annotations.NullMarked;
