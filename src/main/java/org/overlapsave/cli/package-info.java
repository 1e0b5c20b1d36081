/** The commands of {@code ols}: options and messages, no logic. */
@NullMarked
package org.overlapsave.cli;

import org.jspecify.annotations.NullMarked;
