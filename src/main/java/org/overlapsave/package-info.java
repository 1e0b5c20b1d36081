/**
 * Runs signals through a bank of filters, on a GPU if there is one. Start at {@link
 * org.overlapsave.FilterBank}. This package and {@code org.overlapsave.model} are the public API.
 */
@NullMarked
package org.overlapsave;

import org.jspecify.annotations.NullMarked;
