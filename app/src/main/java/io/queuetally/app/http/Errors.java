package io.queuetally.app.http;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.queuetally.app.history.HistoryException;
import io.queuetally.app.view.BadQuestion;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes every failure a JSON answer with the right status. */
final class Errors {
  private static final Logger LOG = LoggerFactory.getLogger(Errors.class);

  record Body(int status, String message) {}

  private Errors() {}

  static void install(RoutesConfig routes) {
    routes.exception(
        HttpResponseException.class,
        (e, response) -> send(response, e.getStatus(), e.getMessage()));
    routes.exception(
        BadQuestion.class,
        (e, response) -> send(response, e.isWellFormed() ? 404 : 400, e.getMessage()));
    routes.exception(
        HistoryException.class, (e, response) -> send(response, statusOf(e), e.getMessage()));
    routes.exception(
        Exception.class,
        (e, response) -> {
          LOG.error("A request to {} failed", response.path(), e);
          send(response, 500, "the server failed; its log says why");
        });
  }

  private static int statusOf(HistoryException e) {
    return switch (e.kind()) {
      case BAD_REQUEST -> 400;
      case NOT_FOUND -> 404;
      case LOADING -> 503;
    };
  }

  private static void send(Context response, int status, @Nullable String message) {
    response.status(status).json(new Body(status, Objects.toString(message, "")));
  }
}
