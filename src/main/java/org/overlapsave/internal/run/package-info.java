/** Drives jobs through a device: the scheduler, its slots, cached spectra, signals and sinks. */
@NullMarked
package org.overlapsave.internal.run;

import org.jspecify.annotations.NullMarked;
