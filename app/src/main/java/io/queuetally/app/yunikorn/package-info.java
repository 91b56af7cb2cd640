/** Reads Apache YuniKorn's REST responses, saved or live, and audits its own figures. */
@NullMarked
package io.queuetally.app.yunikorn;

import org.jspecify.annotations.NullMarked;
