// The peer's figures, as one line of JSON. The server is a child process on loopback.
//   node bench.js moves memory|flatfile MATCHES MOVES
//   node bench.js fold STEP
process.env.NODE_ENV = "production";
const { fork } = require("node:child_process");
const { once } = require("node:events");
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");

const UNITS = 76;
const WARM_UP_MS = 1500;
const ACKNOWLEDGE_MS = 15_000;
const FOLDS = 21;

// An 8 KB state, and one move that changes two fields and checks no rule.
const game = {
  name: "bench",
  disableUndo: true,
  setup() {
    const units = {};
    for (let i = 0; i < UNITS; i++) {
      const [owner, area] = [`p${i % 4}`, `area${i % 30}`];
      units[`u${i}`] = {
        owner,
        area,
        hp: 4,
        tags: ["foot", "veteran"],
        pos: { x: i, y: i * 2 },
        spent: false,
      };
    }
    return { round: 1, scores: { p0: 0, p1: 0, p2: 0, p3: 0 }, units };
  },
  moves: {
    step({ G }, unit, area, player, points) {
      G.units[unit].area = area;
      G.scores[player] += points;
    },
  },
};

function move(i, credentials) {
  const args = [`u${i % UNITS}`, `area${i % 30}`, `p${i % 4}`, 1];
  return { type: "MAKE_MOVE", payload: { type: "step", args, playerID: "0", credentials } };
}

async function serve(store, dir) {
  const { Server, FlatFile } = require("boardgame.io/server");
  const db = store === "flatfile" ? new FlatFile({ dir }) : undefined;
  // `port` goes straight to listen(), so an options object pins the address.
  const { appServer } = await Server({ games: [game], origins: [false], db }).run({
    port: { host: "127.0.0.1", port: 0 },
  });
  // Every two minutes node-persist would scan its files, which slows a busy server and can crash it.
  db?.games.stopExpiredKeysInterval();
  process.on("disconnect", () => process.exit(0));
  process.send(appServer.address().port);
}

async function joinMatch(site) {
  const post = async (path, body) => {
    const request = { method: "POST", headers: { "content-type": "application/json" } };
    return (await fetch(`${site}/games/bench/${path}`, { ...request, body: JSON.stringify(body) })).json();
  };
  const { matchID } = await post("create", { numPlayers: 2 });
  const { playerCredentials: credentials } = await post(`${matchID}/join`, {
    playerID: "0",
    playerName: "a",
  });
  const options = { transports: ["websocket"], forceNew: true, reconnection: false };
  const socket = require("socket.io-client").io(`${site}/bench`, options);
  socket.emit("sync", matchID, "0", credentials, 2);
  await once(socket, "sync");
  return { matchID, credentials, socket };
}

// A move counts when the mover receives the server's state for it.
async function play({ matchID, credentials, socket }, moves, deadline) {
  let made = 0;
  while (made < moves && performance.now() < deadline) {
    const stateID = await new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("A move was not acknowledged.")), ACKNOWLEDGE_MS);
      socket.once("update", (_, state) => {
        clearTimeout(timer);
        resolve(state._stateID);
      });
      socket.emit("update", move(made, credentials), made, matchID, "0");
    });
    if (stateID !== ++made) throw new Error("A match is out of step.");
  }
  socket.close();
  return made;
}

async function playAll(site, count, moves, longestMs) {
  const matches = await Promise.all(Array.from({ length: count }, () => joinMatch(site)));
  const start = performance.now();
  const made = await Promise.all(matches.map((match) => play(match, moves, start + longestMs)));
  return { moves: made.reduce((a, b) => a + b), seconds: (performance.now() - start) / 1000 };
}

async function measureMoves(store, matches, moves) {
  const dir = mkdtempSync(join(tmpdir(), "tablescribe-peer-"));
  const server = fork(__filename, ["serve", store, dir]);
  const exited = once(server, "exit");
  try {
    const site = `http://127.0.0.1:${(await once(server, "message"))[0]}`;
    await playAll(site, Number(matches), Number(moves), WARM_UP_MS);
    return await playAll(site, Number(matches), Number(moves), Number.POSITIVE_INFINITY);
  } finally {
    server.kill();
    await exited;
    rmSync(dir, { recursive: true, force: true });
  }
}

// It has no seek, so its debug panel folds the log from the start. Here the log is already in memory.
function measureFold(step) {
  const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
  const [reducer, initial] = [CreateGameReducer({ game }), InitializeGame({ game, numPlayers: 2 })];
  const log = Array.from({ length: Number(step) }, (_, i) => move(i));
  const times = Array.from({ length: FOLDS }, () => {
    const start = performance.now();
    const state = log.reduce((before, action) => reducer(before, action), initial);
    if (state._stateID !== log.length) throw new Error("The fold lost a move.");
    return (performance.now() - start) / 1000;
  });
  return { moves: log.length, seconds: times.sort((a, b) => a - b)[FOLDS >> 1] };
}

async function main(command, ...words) {
  if (command === "serve") return serve(...words);
  console.log(JSON.stringify(await { moves: measureMoves, fold: measureFold }[command](...words)));
  process.exit(0);
}

main(...process.argv.slice(2)).catch((error) => {
  console.error(error);
  process.exit(1);
});
