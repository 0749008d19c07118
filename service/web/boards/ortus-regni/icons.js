/** Our own line drawings, each in a square of 24. */

import { s } from "../kit.js";

const PATHS = {
  palace: "M2 21V9l3-4 3 4v3h1V7l3-5 3 5v5h1V9l3-4 3 4v12zM10.5 21v-4h3v4",
  castle: "M4 21V5h3v3h3.5V5h3v3H17V5h3v16zM10 21v-5a2 2 0 0 1 4 0v5",
  land:
    "M12 23V8c-2-1-2-4 0-6 2 2 2 5 0 6M12 14c-3 0-5-2-5-5 3 0 5 2 5 5 0-3 2-5 5-5 0 3-2 5-5 5" +
    "M12 20c-3 0-5-2-5-5 3 0 5 2 5 5 0-3 2-5 5-5 0 3-2 5-5 5",
  "market-town": "M3 10l2-6h14l2 6zM5 10v11h14V10M9 4l-1 6M15 4l1 6M5 16h14",
  church: "M6 21v-8l6-5 6 5v8zM12 8V2M9.5 4.5h5M10.5 21v-4h3v4",
  cathedral: "M3 21V8l2.5-6L8 8v5l4-3 4 3V8l2.5-6L21 8v13zM10 21v-3a2 2 0 0 1 4 0v3M12 10V5M10.5 7h3",
  prince: "M4 20l-1-9 5 3 4-6 4 6 5-3-1 9zM12 3a1.5 1.5 0 1 0 .01 0",
  king: "M4 18L2 6l6 5 4-8 4 8 6-5-2 12zM4 21h16",
  vassal: "M5 3h14v9c0 5-4 8-7 10-3-2-7-5-7-10zM5.5 14L12 8l6.5 6",
  champion: "M6 21V9a6 6 0 0 1 12 0v12l-6-2zM6 11h12M12 11v8",
  monk: "M4 21c0-5 2-6 2-11 0-4 3-6 6-8 3 2 6 4 6 8 0 5 2 6 2 11zM12 7a3 4 0 1 0 .01 0M12 15v6",
  mercenary: "M4 3l17 18M20 3L3 21M14.5 19l5-4.5M4.5 14.5l5 4.5",
  treachery: "M12 22l-2.5-6V9h5v7zM6 9h12M12 9V2",
  intrigue: "M2 8c4-1 7 0 10 1 3-1 6-2 10-1 0 6-2 9-6 9l-4-3-4 3c-4 0-6-3-6-9zM6 12h3M15 12h3",
  allies: "M8.5 6a6 6 0 1 0 .01 0M15.5 6a6 6 0 1 0 .01 0",
  banquet: "M6 3h12c0 7-2 10-6 10S6 10 6 3zM12 13v8M8 21h8",
  banner: "M6 22V2M6 4h14l-4 4.5 4 4.5H6",
  infantry: "M19 22V7l-2-1 2-5 2 5-2 1M9 8a6.5 6.5 0 1 0 .01 0M9 13.5a1 1 0 1 0 .01 0",
  knight: "M7 21c0-5 4-6 4-10l-5 3-2-3 6-6V2l3 2c6 1 7 8 6 17zM5 21h16",
  viking: "M8 22V2M8 6h4l5-3c3 3 3 8 0 12-1-3-3-5-5-5H8",
  chieftain: "M2 11c0 7 4 10 10 10s10-3 10-10c-1 4-3 6-6 6H8c-3 0-5-2-6-6zM12 17V2M7 4h10v9H7z",
  "no-luck": "M12 4a8 8 0 1 0 .01 0M6.5 17.5l11-11",
  "?": "M12 3l7 9-7 9-7-9zM12 8.5l2.7 3.5-2.7 3.5L9.300 12z",
};

export function icon(name, x, y, size = 24) {
  return s("path.icon", {
    d: PATHS[name] ?? PATHS["?"],
    transform: `translate(${x} ${y}) scale(${size / 24})`,
  });
}
