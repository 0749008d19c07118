/** A link as a QR code, for a phone's camera. */

import { h, s } from "../shell/dom.js";
import { copyable, openDialog } from "../shell/widgets.js";

const QUIET_ZONE = 4;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * Shows the link that `api` calls with.
 * @param {RecordApi} api
 */
export async function showQrCode(api, title) {
  showCode(await api.post("/qr-code"), title);
}

/** @param {Schema.QrCode} code */
export function showCode({ url, rows }, title, about = null) {
  const isLocal = LOOPBACK.includes(new URL(url).hostname);
  const advice = [
    "Only this computer can open it. For phones, run ",
    h("code", "tablescribe serve --lan"),
    ".",
  ];
  return openDialog(
    title,
    h(
      "div.stack",
      drawnCode(rows, `${title}, as a QR code`),
      copyable(title, url),
      about && h("p.muted.small", about),
      isLocal && h("p.notice.warn", advice),
    ),
  );
}

/** Black on white in either theme, since cameras expect that. */
export function drawnCode(rows, label) {
  const size = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  const style = { width: "min(100%, 20rem)", "align-self": "center", "border-radius": "var(--radius)" };
  return s(
    "svg.qr-code",
    {
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": label,
      "shape-rendering": "crispEdges",
      style,
    },
    s("rect", { width: size, height: size, fill: "#fff" }),
    s("path", { d: squares.join(""), fill: "#000" }),
  );
}
