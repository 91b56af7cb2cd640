// Mid tones, so that each reads on the light and on the dark background.
export const BLUE = "#3b7ddd";
export const AMBER = "#e5a13a";
export const GREEN = "#3aa981";
export const RED = "#dd5f5f";
export const GREY = "#8b95a5";
const VIOLET = "#8f6fd8";
const CYAN = "#38b2cc";
const PINK = "#d36fae";
const OLIVE = "#9aa83f";

export const SERIES = [BLUE, GREEN, VIOLET, CYAN, PINK, OLIVE, AMBER];

/** In the order in which they are stacked. @type {Record<string, string>} */
export const SLOT_STATES = {
  Claimed: BLUE,
  Matched: CYAN,
  Preempting: RED,
  Backfill: VIOLET,
  Owner: AMBER,
  Drained: GREY,
  Shutdown: OLIVE,
  Delete: PINK,
  Unclaimed: GREEN,
};
