/**
 * Scotland, sketched from memory. A place is degrees west and degrees north, and a list of places is
 * written "west,north west,north". Inland borders are moved to give every area room for its blocks.
 */

/** Where a border meets the sea, named for the water; or where three areas meet, named for a landmark. */
export const CORNERS = {
  cromarty: "4.05,57.7",
  nairn: "3.85,57.6",
  cullen: "2.8,57.69",
  stonehaven: "2.18,56.98",
  tay: "3.2,56.42",
  culross: "3.45,56.06",
  carriden: "3.55,56",
  berwickLaw: "2.72,56.05",
  tweed: "1.98,55.76",
  solway: "3.05,54.97",
  urr: "3.85,54.84",
  girvan: "4.95,55.14",
  largs: "4.88,55.72",
  long: "4.92,56.02",
  linnhe: "5.35,56.6",
  morar: "5.86,56.97",
  torridon: "5.8,57.6",
  monar: "5,57.58",
  quoich: "5,57.08",
  garry: "4.52,57.02",
  dulnain: "3.85,57.3",
  fiddich: "3.1,57.34",
  avon: "3.35,57.18",
  dee: "2.55,57.06",
  isla: "3.25,56.74",
  tilt: "3.62,56.88",
  ericht: "4.5,56.8",
  rannoch: "4.72,56.58",
  lomond: "4.75,56.33",
  katrine: "4.25,56.33",
  earn: "3.55,56.37",
  scone: "3.42,56.52",
  kelvin: "4.22,55.88",
  slamannan: "3.7,55.85",
  loudoun: "4.25,55.66",
  pentland: "3.48,55.67",
  soutra: "2.75,55.7",
  melrose: "2.68,55.52",
  cheviot: "2.02,55.46",
  moffat: "3.55,55.35",
  esk: "3.05,55.31",
  liddel: "2.7,55.06",
  nith: "4.1,55.34",
  ken: "4.02,55.18",
};

/** Each area's corners, clockwise, and the place of its name. */
export const AREAS = {
  ross: { at: "4.8,58.12", corners: "torridon cromarty monar" },
  garmoran: { at: "5.38,57.43", corners: "morar torridon monar quoich" },
  moray: { at: "4.52,57.4", corners: "monar cromarty nairn dulnain garry quoich" },
  strathspey: { at: "3.38,57.6", corners: "nairn cullen fiddich dulnain" },
  buchan: { at: "2.42,57.52", corners: "cullen stonehaven dee avon fiddich" },
  lochaber: { at: "5.1,56.93", corners: "linnhe morar quoich garry ericht rannoch" },
  badenoch: { at: "3.86,57.1", corners: "garry dulnain fiddich avon tilt ericht" },
  mar: { at: "3.12,57.05", corners: "avon dee isla tilt" },
  angus: { at: "2.82,56.76", corners: "dee stonehaven tay scone isla" },
  argyll: { at: "5.28,56.44", corners: "long linnhe rannoch lomond" },
  atholl: { at: "4.02,56.7", corners: "ericht tilt isla scone earn katrine lomond rannoch" },
  lennox: { at: "4.6,56.16", corners: "largs long lomond katrine kelvin loudoun" },
  mentieth: { at: "3.9,56.27", corners: "katrine earn culross carriden slamannan kelvin" },
  fife: { at: "3.1,56.33", corners: "scone tay culross earn" },
  carrick: { at: "4.48,55.52", corners: "girvan largs loudoun nith ken" },
  lanark: { at: "3.87,55.72", corners: "kelvin slamannan pentland moffat nith loudoun" },
  lothian: { at: "3.15,55.9", corners: "carriden berwickLaw soutra pentland slamannan" },
  selkirk: { at: "3.1,55.59", corners: "pentland soutra melrose esk moffat" },
  dunbar: { at: "2.38,55.81", corners: "berwickLaw tweed cheviot melrose soutra" },
  galloway: { at: "4.48,55.06", corners: "urr girvan ken" },
  annan: { at: "3.5,55.23", corners: "nith moffat esk liddel solway urr ken" },
  teviot: { at: "2.58,55.39", corners: "melrose cheviot liddel esk" },
  england: { at: "2.25,54.96", corners: "tweed solway liddel cheviot" },
};

/** The coast between two corners, clockwise. */
export const COASTS = {
  "torridon cromarty": `5.8,57.72 5.68,57.71 5.81,57.84 5.62,57.8 5.62,57.92 5.42,57.87 5.12,57.86 5.44,58.06
    5.28,58.08 5.39,58.25 5.05,58.25 5.18,58.36 5.05,58.45 5,58.62 4.78,58.59 4.72,58.46 4.58,58.57 4.42,58.5
    4.02,58.59 3.55,58.61 3.38,58.67 3.03,58.64 3.12,58.5 3.06,58.43 3.35,58.27 3.65,58.11 4,57.94 4.02,57.87
    4.3,57.86 4,57.82 3.78,57.86`,
  "cromarty nairn": "4.32,57.64 4.02,57.66 4.16,57.56 4.36,57.49 4.12,57.51",
  "nairn cullen": "3.62,57.66 3.5,57.68 3.3,57.73 3.05,57.67",
  "cullen stonehaven": "2.52,57.67 2.3,57.69 2,57.7 1.82,57.61 1.77,57.47 1.98,57.31 2.07,57.15",
  "stonehaven tay": "2.22,56.86 2.42,56.74 2.48,56.62 2.7,56.49 2.95,56.47",
  "tay culross": "2.88,56.43 2.78,56.41 2.8,56.35 2.56,56.27 2.78,56.17 2.96,56.17 3.14,56.07 3.32,56.04",
  "culross carriden": "3.7,56.07",
  "carriden berwickLaw": "3.3,55.98 3.05,55.96 2.88,56.02",
  "berwickLaw tweed": "2.52,56.01 2.34,55.94 2.13,55.92",
  "tweed solway": `1.8,55.64 1.63,55.58 1.57,55.4 1.54,55.2 1.42,55.02 1.33,54.85 1.18,54.68 1.1,54.4 3.45,54.4
    3.63,54.52 3.55,54.68 3.38,54.87 3.25,54.93`,
  "solway urr": "3.3,54.98 3.56,54.97 3.6,54.88",
  "urr girvan": `4.05,54.77 4.22,54.84 4.39,54.88 4.36,54.69 4.56,54.74 4.82,54.86 4.95,54.79 4.87,54.64
    5,54.73 5.17,54.9 5.15,55.01 5.04,54.92 5.05,55.04`,
  "girvan largs": "4.86,55.25 4.8,55.38 4.68,55.48 4.72,55.59 4.86,55.66",
  "largs long": "4.9,55.84 4.86,55.93 4.7,55.94 4.84,55.99",
  "long linnhe": `4.98,55.87 5.1,55.94 5.22,55.84 5.33,55.88 5.3,56.02 5.12,56.15 5.42,56.01 5.38,55.85
    5.34,55.77 5.47,55.6 5.54,55.42 5.56,55.32 5.79,55.3 5.72,55.48 5.68,55.66 5.52,55.8 5.66,55.8 5.68,55.95
    5.55,56.12 5.6,56.25 5.48,56.42 5.4,56.5`,
  "linnhe morar":
    "5.24,56.72 5.5,56.6 5.68,56.51 5.98,56.62 5.7,56.68 6.2,56.7 6.16,56.76 5.86,56.78 5.72,56.87",
  "morar torridon":
    "5.68,57.01 5.79,57.07 5.62,57.12 5.66,57.21 5.72,57.29 5.56,57.37 5.8,57.36 5.86,57.54 5.6,57.54",
};

export const ISLES = [
  // Skye, Rum, Mull, Jura, Islay, Arran and Bute
  `6.3,57.7 6.15,57.58 6.13,57.4 6.05,57.3 5.88,57.25 5.73,57.25 5.82,57.13 6.01,57.02 5.96,57.17 6.1,57.14
    6.32,57.17 6.46,57.32 6.72,57.38 6.74,57.49 6.58,57.46 6.62,57.6 6.38,57.51 6.41,57.63`,
  "6.33,57.06 6.24,57.01 6.3,56.94 6.43,57",
  "6.12,56.64 5.95,56.53 5.68,56.45 5.75,56.35 6.02,56.31 6.35,56.28 6.3,56.35 6.08,56.38 6.05,56.47 6.31,56.57",
  "5.72,56.14 5.8,55.97 5.97,55.8 6.07,55.87 5.96,55.99",
  "6.14,55.93 6.04,55.68 6.3,55.58 6.28,55.76 6.5,55.68 6.45,55.85",
  "5.28,55.72 5.14,55.64 5.09,55.46 5.3,55.45 5.38,55.62",
  "5.14,55.89 5.03,55.83 5.02,55.73 5.13,55.79",
];

export const SEAS = { "North Sea": "2.25,56.3", "Moray Firth": "2.75,57.92", "Irish Sea": "5.4,54.7" };

export function places(text) {
  return text.split(/\s+/).map((place) => place.split(",").map(Number));
}
