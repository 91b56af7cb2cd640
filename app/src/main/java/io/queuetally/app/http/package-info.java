/** The HTTP server: the REST API, YARN's metrics, the scrape and the dashboard. */
@NullMarked
package io.queuetally.app.http;

import org.jspecify.annotations.NullMarked;
