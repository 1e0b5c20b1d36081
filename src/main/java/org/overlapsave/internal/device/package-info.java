/** What a device must do. */
@NullMarked
package org.overlapsave.internal.device;

import org.jspecify.annotations.NullMarked;
