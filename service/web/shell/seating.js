/** In an online game, the first browser to open a seat's link takes the seat, with a token of its own. */

import { inBrowser } from "./storage.js";

/** The token that this browser made for a seat's link, if it did. */
export function ownTokenFor(token) {
  return inBrowser.get(`taken.1.${token}`);
}

/** It is kept before it is sent, so that a lost answer does not lose the seat. */
export function makeOwnToken(token, fresh) {
  if (!ownTokenFor(token)) inBrowser.set(`taken.1.${token}`, fresh);
  return ownTokenFor(token);
}
