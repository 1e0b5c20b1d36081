/** Text tables as people save them, and files that appear whole or not at all. */
@NullMarked
package org.overlapsave.table;

import org.jspecify.annotations.NullMarked;
