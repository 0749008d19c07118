/** Light and dark. The system decides until the reader does. */

import { inBrowser } from "./storage.js";
import { iconButton } from "./widgets.js";

const root = document.documentElement;
const chosen = new URLSearchParams(location.search).get("theme") ?? inBrowser.get("theme");
if (chosen) root.dataset.theme = chosen;

export function themeToggle() {
  return iconButton("theme", "Switch between light and dark", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    inBrowser.set("theme", root.dataset.theme === system ? null : root.dataset.theme);
  });
}
