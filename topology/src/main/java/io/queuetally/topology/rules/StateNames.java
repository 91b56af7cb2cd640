package io.queuetally.topology.rules;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a state by its name in any letter case, without making a string for the usual spelling. */
final class StateNames<S> {
  private final Map<String, S> states = new HashMap<>();

  StateNames(S[] all, Function<S, String> usualSpelling) {
    for (S state : all) {
      states.put(usualSpelling.apply(state), state);
      states.put(usualSpelling.apply(state).toLowerCase(Locale.ROOT), state);
    }
  }

  @Nullable S find(@Nullable String name) {
    if (name == null) {
      return null;
    }
    S state = states.get(name);
    return state != null ? state : states.get(name.toLowerCase(Locale.ROOT));
  }
}
