/** The two methods on OpenCL devices; the only user of JOCL. Not for use outside this project. */
@NullMarked
package org.overlapsave.internal.opencl;

import org.jspecify.annotations.NullMarked;
