/** The site's pages. A new one also needs a line in `PAGES`, in service/api/pages.py. */

import { ownerToken } from "./links.js";

/** @typedef {{ label: string, path: string, parts?: Tab[] }} Tab Its `parts` are a second row of tabs. */

/** @type {Tab[]} */
export const SITE_PAGES = [
  // `path` is from the site's root. A phone shows about four before it must scroll.
  { label: "Records", path: "/" },
  { label: "My games", path: "/me" },
  { label: "New", path: "/new" },
  { label: "Score sheet", path: "/sheet" },
  { label: "Events", path: "/events" },
  { label: "Lessons", path: "/lessons" },
  {
    label: "Statistics",
    path: "/leaderboards",
    parts: [
      { label: "Leaderboards", path: "/leaderboards" },
      { label: "Players", path: "/players" },
      { label: "Conflicts", path: "/conflicts" },
      { label: "Disputes", path: "/disputes" },
    ],
  },
  { label: "API", path: "/docs" },
];

/** @type {{ label: string, path: string, shown?: (record: Schema.RecordDetail) => boolean }[]} */
export const RECORD_TABS = [
  // `path` follows /records/ID. A tab with `shown: (record) => boolean` is not for everyone.
  {
    label: "Play",
    path: "/play",
    shown: ({ closed, read_only, you }) => !closed && !read_only && you.seats.length > 0,
  },
  { label: "Replay", path: "" },
  { label: "Review", path: "/review", shown: ({ reviewable }) => reviewable },
  { label: "Scoreboard", path: "/scoreboard" },
  { label: "Conflicts", path: "/conflicts" },
  { label: "Disputes", path: "/disputes" },
  { label: "Proof", path: "/proof" },
  { label: "Links", path: "/links", shown: ({ id }) => Boolean(ownerToken(id)) },
];
