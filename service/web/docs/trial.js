/** A form that sends one operation's request and shows the answer. */

import { fill, h } from "../shell/dom.js";
import { field } from "../shell/widgets.js";
import { exampleOf, remarks } from "./schemas.js";

const STREAM_SECONDS = 5;
const MOST_CHARACTERS = 20_000;

/** `token()` gives the token to send. */
export function trial(spec, { method, path, parameters, body }, token) {
  const asked = parameters.filter(({ name }) => name !== "token");
  const example = body && JSON.stringify(exampleOf(spec, body), null, 2);
  const bodyInput = body && h("textarea", { rows: 6, spellcheck: "false" }, example);
  const output = h("div.stack", { role: "status" });
  const onsubmit = async (event) => {
    event.preventDefault();
    const values = new FormData(event.target);
    const typed = (name) => String(values.get(name)).trim();
    const given = (place) =>
      asked.filter((one) => one.in === place && values.get(one.name)).map(({ name }) => [name, typed(name)]);
    const query = new URLSearchParams(given("query")).toString();
    const url =
      path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(typed(name))) + (query && `?${query}`);
    const headers = [...given("header"), ...(body ? [["Content-Type", "application/json"]] : [])];
    if (token()) headers.push(["Authorization", `Bearer ${token()}`]);
    const request = { method, headers, body: bodyInput?.value };
    fill(output, h("pre", curl(url, request)));
    await send(url, request, output);
  };
  return h(
    "form.stack",
    { onsubmit },
    asked.length > 0 && h("div.grid", asked.map(parameterField)),
    body && field("JSON body", bodyInput),
    h("div", h("button.primary", "Send")),
    output,
  );
}

function parameterField({ name, required, description, schema, in: place }) {
  const choices = schema?.enum?.filter((value) => value !== null);
  const control = choices
    ? h(
        "select",
        { name, required },
        ["", ...choices].map((value) => h("option", value)),
      )
    : h("input", { name, required, autocomplete: "off", autocapitalize: "off" });
  const label = [h("code", name), h("span.muted.small", ` ${place}${required ? ", required" : ""}`)];
  return field(label, control, remarks({ ...schema, description }));
}

async function send(url, request, output) {
  try {
    const response = await fetch(url, request);
    const answer = h("pre.answer", { tabindex: 0 });
    output.append(h("p", h("span.badge", { class: response.ok ? "good" : "bad" }, response.status)), answer);
    const type = response.headers.get("Content-Type") ?? "";
    if (type.includes("event-stream")) await sample(response, answer);
    else
      fill(
        answer,
        shortened(
          type.includes("json") ? JSON.stringify(await response.json(), null, 2) : await response.text(),
        ),
      );
  } catch (error) {
    output.append(h("p.notice.bad", `The request failed: ${error.message}`));
  }
}

/** A stream never ends, so only its first few seconds are shown. */
async function sample(response, answer) {
  const signal = AbortSignal.timeout(STREAM_SECONDS * 1000);
  const page = new WritableStream({ write: (text) => answer.append(text) });
  await response.body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(page, { signal })
    .catch(() => null);
  answer.append(`(stopped after ${STREAM_SECONDS} seconds)`);
}

function shortened(text) {
  const rest = text.length - MOST_CHARACTERS;
  return rest > 0
    ? `${text.slice(0, MOST_CHARACTERS)}\n(and ${rest.toLocaleString("en")} more characters)`
    : text;
}

/** The same request for a terminal. The token is left to a variable, so that this can be pasted anywhere. */
function curl(url, { method, headers, body }) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const header = ([name, value]) =>
    `-H ${name === "Authorization" ? '"Authorization: Bearer $TOKEN"' : quoted(`${name}: ${value}`)}`;
  const parts = [
    method !== "GET" && `-X ${method}`,
    quoted(location.origin + url),
    ...headers.map(header),
    body && `-d ${quoted(body)}`,
  ];
  return `curl ${parts.filter(Boolean).join(" ")}`;
}
