/** The HTTP client with which collectors ask a scheduler. */
@NullMarked
package io.queuetally.app.web;

import org.jspecify.annotations.NullMarked;
