/**
 * Both methods on JTransforms: the device that is always there. Not for use outside this project.
 */
@NullMarked
package org.overlapsave.internal.jvm;

import org.jspecify.annotations.NullMarked;
