/** Browser storage for JSON. Where it is forbidden, as in some frames, values last as long as the page. */

/** @param {"localStorage" | "sessionStorage"} area */
function store(area) {
  const unsaved = new Map();
  return {
    get(key) {
      try {
        return unsaved.has(key) ? unsaved.get(key) : JSON.parse(window[area].getItem(`tablescribe.${key}`));
      } catch {
        return null;
      }
    },
    /** What follows `prefix` in each key that begins with it. */
    keys(prefix) {
      const held = [...unsaved.keys()].map((key) => `tablescribe.${key}`);
      try {
        held.push(...Object.keys(window[area]));
      } catch {
        // Then `unsaved` has them all.
      }
      const start = `tablescribe.${prefix}`;
      return [...new Set(held)].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
    },
    /** Setting `null` removes the key. */
    set(key, value) {
      try {
        if (value === null) window[area].removeItem(`tablescribe.${key}`);
        else window[area].setItem(`tablescribe.${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const inBrowser = store("localStorage");
export const inTab = store("sessionStorage");
