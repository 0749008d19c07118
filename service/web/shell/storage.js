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
