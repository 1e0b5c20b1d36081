/** An OpenCL device, its queues, and the checks that its kernels must pass. */
@NullMarked
package org.overlapsave.internal.opencl;

import org.jspecify.annotations.NullMarked;
