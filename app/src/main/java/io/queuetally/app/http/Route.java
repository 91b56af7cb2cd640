package io.queuetally.app.http;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** An endpoint, with the only query parameters that it takes. */
record Route(String path, List<String> parameters, Responder responder) {
  interface Responder {
    void respond(Query query, Context response) throws IOException;
  }

  static Route json(String path, Function<Query, Object> answer, String... parameters) {
    return new Route(
        path, List.of(parameters), (query, response) -> response.json(answer.apply(query)));
  }

  void install(RoutesConfig routes) {
    Handler handler = request -> responder.respond(new Query(request, parameters), request);
    routes.get(path, handler);
    routes.head(path, handler);
  }
}
