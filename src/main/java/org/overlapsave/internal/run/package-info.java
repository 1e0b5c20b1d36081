/**
 * Cuts a job of any size into pieces and drives them through a device. It is the machinery behind
 * {@link org.overlapsave.FilterBank}, and not for use outside this project.
 */
@NullMarked
package org.overlapsave.internal.run;

import org.jspecify.annotations.NullMarked;
