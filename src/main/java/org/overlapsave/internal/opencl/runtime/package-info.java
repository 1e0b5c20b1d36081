/** OpenCL's handles, its compiler, and the answers to drivers' faults. The only user of JOCL. */
@NullMarked
package org.overlapsave.internal.opencl.runtime;

import org.jspecify.annotations.NullMarked;
