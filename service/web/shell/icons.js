import { s } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z";
const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  plus: "M12 5v14M5 12h14",
  contents: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  note: "M4 5h16v11H10l-4 4v-4H4z",
  branch: "M7 21V3M7 15c0-5 10-2 10-9M14 8l3-3 3 3",
  book: "M12 7c-2-2-6-2-9-2v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2zM12 7v13",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  link: "M10 14l4-4M8 11l-2 2a3.5 3.5 0 0 0 5 5l2-2M16 13l2-2a3.5 3.5 0 0 0-5-5l-2 2",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0zM12 10a2 2 0 1 0 0 4a2 2 0 0 0 0-4z",
  conflict: "M4 4l14 14M20 4L6 18M14 19l5-5M10 19l-5-5M18 18l2 2M6 18l-2 2",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  scales: "M12 4v16M7 20h10M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  keyboard: "M3 6h18v12H3zM7 10h.1M11 10h.1M15 10h.1M18 10h-.1M8 14h8",
  more: "M12 5a.6.6 0 1 0 .01 0M12 11.4a.6.6 0 1 0 .01 0M12 17.8a.6.6 0 1 0 .01 0",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6a3 3 0 0 0 0-6z",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  chart: "M3 4v16h18M7 14l4-5 3 3 6-7",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v.1M14 20h.1M18 18v2h2",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.6 2.2c-.7.4-1.1 1-1.1 1.8M12 17v.1`,
  theme: `${RING}M12 3v18M12 8l3.5-3.5M12 13l6.5-6.5M12 18l8.5-8.5`,
};

/** A decorative line icon, as large as the text around it. */
export function icon(name) {
  return s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: PATHS[name] }));
}
