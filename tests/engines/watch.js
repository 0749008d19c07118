/** Keeps each fault of a page where a test can read it, even after the page has gone. */

function keep(fault) {
  localStorage.faults = `${localStorage.faults ?? ""}${location.pathname}: ${fault}\n`;
}

// A later listener may still deal with it.
addEventListener("unhandledrejection", (event) =>
  setTimeout(() => event.defaultPrevented || keep(`${event.reason} ${event.reason?.stack}`)),
);
addEventListener("securitypolicyviolation", (event) => keep(`${event.violatedDirective} ${event.blockedURI}`));
addEventListener(
  "error",
  ({ message, filename, lineno, target }) =>
    keep(message ? `${message} at ${filename}:${lineno}` : `cannot load ${target.src ?? target.href}`),
  { capture: true },
);
console.error = (...parts) => keep(parts.join(" "));
