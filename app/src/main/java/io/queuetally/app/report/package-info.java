/** The report, as JSON and as tables, and the command that shows it. */
@NullMarked
package io.queuetally.app.report;

import org.jspecify.annotations.NullMarked;
