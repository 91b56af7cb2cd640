/** The one view of the result topics, which every surface renders and none adds to. */
@NullMarked
package io.queuetally.app.view;

import org.jspecify.annotations.NullMarked;
