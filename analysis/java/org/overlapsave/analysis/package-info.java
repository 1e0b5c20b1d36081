/** Rows of measurements in, tables and plots out. It works from files and knows no device. */
@NullMarked
package org.overlapsave.analysis;

import org.jspecify.annotations.NullMarked;
