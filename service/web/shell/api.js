/** The API's client. */

import { saveFile } from "./dom.js";
import { adminKey, forgetLink, holdLink, tokensFor } from "./links.js";
import { forgetToken, isKept, isSignedIn, keptToken, ME, noteKept, noteSignedOut } from "./membership.js";
import { keepReceipt } from "./receipts.js";
import { makeOwnToken, ownTokenFor } from "./seating.js";

const ROOT = "/api/v1";
const TAKEN =
  "This seat has been taken on another device. If that is yours, choose More there to go on here. If not, ask the host for a new link.";

/** The Idempotency-Key of each write that has had no answer, so that a second tap or try is stored once. */
const unanswered = new Map();
/** By key, the writes that are on their way. A second tap shares the first one's answer, and so cannot race it. */
const onTheirWay = new Map();

/** An RFC 9457 problem, with its fields. `status` is 0 if the server could not be reached. */
export class ApiError extends Error {
  /** @param {Partial<Schema.Problem>} problem */
  constructor({ status, code, detail, line, objections, instead, errors }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.line = line;
    this.objections = objections;
    this.instead = instead;
    this.errors = errors;
  }
}

/** @template {string} Base */
export class Api {
  /**
   * `base` is put before every path. Without a `token`, calls carry the admin key, or else are a member's.
   * @param {Base} base
   */
  constructor(base, token = undefined) {
    this.base = ROOT + base;
    this.ownToken = token;
  }

  get token() {
    return this.ownToken === undefined ? (adminKey() ?? (isSignedIn() ? ME : null)) : this.ownToken;
  }

  /**
   * @template {string} [Path=""]
   * @param {Path} [path]
   */
  get(path, query = {}) {
    return this.call("GET", path, { query });
  }

  /**
   * `options` are those of `send`.
   * @template {string} Path
   * @param {Path} path
   */
  post(path, body = undefined, options = {}) {
    return this.call("POST", path, { body, ...options });
  }

  /**
   * @template {string} Method
   * @template {string} Path
   * @param {Method} method
   * @param {Path} path
   * @returns {Promise<Answer<Method, Base, Path>>}
   */
  async call(method, path, options = {}) {
    const response = await this.send(method, path, options);
    const failed = (error) => unreachable(error, options.signal);
    const answer = response.status === 204 ? null : await response.json().catch(failed);
    if (method !== "GET" && answer?.receipt) keepReceipt(answer.receipt);
    return answer;
  }

  /** The raw response of a request that succeeded. A `key` is for a write that must outlast the page. */
  async send(method, path, { query = {}, body = undefined, key = null, signal = null } = {}) {
    const isJson = body && !(body instanceof Blob || body instanceof FormData);
    const write =
      !["GET", "HEAD"].includes(method) &&
      JSON.stringify([this.token, method, this.url(path, query), likeness(body)]);
    if (write && !unanswered.has(write)) unanswered.set(write, newKey());
    const headers = present({
      Authorization: this.token && `Bearer ${encodeURI(this.token)}`,
      "Content-Type": isJson ? "application/json" : null,
      "Idempotency-Key": key ?? unanswered.get(write),
    });
    const request = { method, headers, body: isJson ? JSON.stringify(body) : body, signal };
    const sending = () => fetch(this.url(path, query), request).catch((error) => unreachable(error, signal));
    const response = await (write && !key ? shared(unanswered.get(write), sending) : sending());
    if (response.status < 500) unanswered.delete(write);
    if (write && response.ok) forgetLostWrites();
    if (response.ok) return response;
    const bare = { status: response.status, code: "http", detail: `The server answered ${response.status}.` };
    throw new ApiError({ ...bare, ...(await response.json().catch(() => null)) });
  }

  /** Saves a route's answer as a file, without putting the token in a URL. */
  async download(path, query, name) {
    saveFile(name, await (await this.send("GET", path, { query })).blob());
  }

  /** Server-Sent Events. A browser can give them no header, so the token goes in the query. */
  stream(path, query) {
    const stream = new EventSource(this.url(path, { ...query, token: this.token }));
    // A removed name could be anywhere on the page, or in the frames that it holds.
    stream.addEventListener("changed", ({ data }) => {
      if (JSON.parse(data).kind === "name-removed") location.reload();
    });
    return stream;
  }

  url(path = "", query = {}) {
    const search = new URLSearchParams(present(query)).toString();
    return this.base + path + (search && `?${search}`);
  }
}

/** The routes that belong to no record. */
export const site = new Api("");

/** The routes of whoever is signed in. */
export const me = new Api("/me", ME);

/**
 * A record's header, and a client for the routes below it. Without a `token` it tries the links that
 * this browser and its member hold, forgetting any that were revoked, and at last none.
 * @param {string} id
 * @returns {Promise<RecordContext>}
 */
export async function openRecord(id, token = null) {
  const { links, news } = await membersLinks(id);
  const kept = noteKept(id, links);
  const given = token ? [token, ...kept] : tokensFor(id, kept);
  const candidates = [
    ...given.flatMap((one) => [ownTokenFor(one), one].filter(Boolean)),
    ...(token ? [] : [null]),
  ];
  let refusal;
  for (const candidate of candidates) {
    const api = new Api(`/records/${id}`, candidate);
    try {
      const found = await api.get();
      if (kept.includes(keptToken(found.you.link)) && !isKept(api.token)) {
        forgetToken(id, api.token);
        api.ownToken = keptToken(found.you.link);
      }
      const record = await seated(found, api);
      const { role, seats } = record.you;
      if (news) await me.post(`/games/${id}/accept`);
      if (candidate) holdLink(id, { token: api.token, role, seat: role === "seat" ? seats[0] : "" });
      return { record, api };
    } catch (error) {
      if (error.status !== 401 && error.code !== "seat.taken") throw error;
      if (!refusal || error.code === "seat.taken") refusal = error;
      if (candidate) forgetLink(id, candidate);
    }
  }
  throw refusal;
}

/** @param {string} id */
async function membersLinks(id) {
  try {
    if (isSignedIn()) return await me.get(`/games/${id}`);
  } catch (error) {
    if (error.status === 401) noteSignedOut();
    else if (error.status !== 404) throw error;
  }
  return { links: [], news: false };
}

/**
 * Takes the link's seat if nobody has, and goes on with the token that it is then held by.
 * @param {Schema.RecordDetail} record
 * @param {RecordApi} api
 */
async function seated(record, api) {
  const hold = record.you.seating?.hold;
  if (hold === "taken") throw new ApiError({ status: 403, code: "seat.taken", detail: TAKEN });
  if (hold !== "free") return record;
  if (isKept(api.token)) return api.post("/seat", {});
  const token = makeOwnToken(api.token, newKey() + newKey());
  const taken = await api.post("/seat", { token });
  api.ownToken = token;
  return taken;
}

/** A fresh Idempotency-Key. `crypto.randomUUID` is missing on plain HTTP. */
export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}

/** Once the user has gone on to something else, the same write is a new one: Pause is lost, then Start, then Pause. */
function forgetLostWrites() {
  for (const [write, key] of unanswered) if (!onTheirWay.has(key)) unanswered.delete(write);
}

async function shared(key, sending) {
  if (!onTheirWay.has(key))
    onTheirWay.set(
      key,
      sending().finally(() => onTheirWay.delete(key)),
    );
  return (await onTheirWay.get(key)).clone();
}

function likeness(body) {
  if (body instanceof FormData) return [...body.values()].map(likeness);
  return body instanceof Blob ? [body.size, body instanceof File && body.lastModified] : body;
}

function present(fields) {
  return Object.entries(fields).filter(([, value]) => value !== null && value !== undefined && value !== "");
}

/**
 * Only the caller's own abort is passed on. The signal tells, since WebKit names a time-out "AbortError" too.
 * @param {AbortSignal} signal
 * @returns {never}
 */
function unreachable(error, signal) {
  if (signal?.reason?.name === "AbortError") throw error;
  throw new ApiError({ status: 0, code: "network", detail: "The server cannot be reached." });
}
