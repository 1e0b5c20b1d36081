/** The folder in which the parts of a search meet, and how they are known to belong together. */
@NullMarked
package org.overlapsave.io.parts;

import org.jspecify.annotations.NullMarked;
