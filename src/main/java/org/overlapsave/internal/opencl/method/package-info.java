/** A class for each way to convolve on an OpenCL device, and what those classes share. */
@NullMarked
package org.overlapsave.internal.opencl.method;

import org.jspecify.annotations.NullMarked;
