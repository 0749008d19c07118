import { fieldTable, prose, resolved, typeOf } from "../docs/schemas.js";
import { trial } from "../docs/trial.js";
import { fill, h } from "../shell/dom.js";
import { adminKey } from "../shell/links.js";
import { page } from "../shell/page.js";
import { field } from "../shell/widgets.js";
import { titled } from "../shell/words.js";

const METHODS = ["get", "post", "put", "patch", "delete"];
const TONES = { GET: "good", DELETE: "bad" };

page("API", async (main) => {
  const spec = await (await fetch("/openapi.json")).json();
  const tokenInput = h("input", { type: "password", autocomplete: "off", value: adminKey() });
  // People paste the whole link as often as its token.
  const token = () => tokenInput.value.trim().replace(/^.*#(token|key)=/, "");
  const operations = operationsOf(spec);
  const tags = [...new Set(operations.map((operation) => operation.tag))];
  const sections = tags.map((tag) =>
    section(
      tag,
      spec.tags.find(({ name }) => name === tag)?.description,
      operations.filter((operation) => operation.tag === tag).map((one) => operationEntry(spec, one, token)),
    ),
  );
  const schemas = Object.entries(spec.components.schemas).sort(([a], [b]) => a.localeCompare(b));
  fill(
    main,
    h("h1", "The API"),
    h(
      "p.muted",
      "Every route of this server, from ",
      h("a", { href: "/openapi.json" }, "openapi.json"),
      ". Open one to try it: what you send is real.",
    ),
    h(
      "form.card.token",
      { onsubmit: (event) => event.preventDefault() },
      field("Token", tokenInput, "A link, its token or the admin key. Listed records need none to read."),
    ),
    h(
      "nav.tabs",
      { "aria-label": "Sections" },
      [...tags, "schemas"].map((tag) => h("a", { href: `#${tag}` }, titled(tag))),
    ),
    sections,
    section("schemas", "The shapes of requests and answers.", schemas.map(schemaEntry)),
  );
  addEventListener("hashchange", openTarget);
  openTarget();
});

function operationsOf(spec) {
  return Object.entries(spec.paths).flatMap(([path, item]) =>
    METHODS.filter((method) => item[method]).map((method) => ({
      ...item[method],
      method: method.toUpperCase(),
      path,
      tag: item[method].tags?.[0] ?? "other",
      parameters: [...(item.parameters ?? []), ...(item[method].parameters ?? [])],
      body: item[method].requestBody?.content["application/json"]?.schema,
    })),
  );
}

function section(id, about, entries) {
  return h(
    "section",
    { id },
    h("h2", titled(id)),
    h("p.muted", prose(about)),
    h("div.card.entries", entries),
  );
}

function operationEntry(spec, operation, token) {
  const { method, path, summary, description, body, responses } = operation;
  const head = [
    h("span.badge.method", { class: TONES[method] ?? "warn" }, method),
    h("code", path),
    h("span.muted", prose(summary)),
  ];
  return entry(`${method}${path}`.replace(/[{}]/g, ""), head, () => [
    description && h("p", prose(description)),
    body && [h("h3.eyebrow", "Body"), fieldTable("Body", resolved(spec, body))],
    h("h3.eyebrow", "Answers"),
    h("ul.plain", Object.entries(responses).map(answerItem)),
    h("h3.eyebrow", "Try it"),
    trial(spec, operation, token),
  ]);
}

function answerItem([status, { content = {} }]) {
  const forms = Object.entries(content).map(([type, { schema = {} }]) => [
    " ",
    typeOf(schema),
    h("span.muted", ` as ${type}`),
  ]);
  return h("li", h("strong", status === "default" ? "Any error:" : `${status}:`), forms);
}

function schemaEntry([name, schema]) {
  return entry(`schema-${name}`, h("code", name), () => [
    schema.description && h("p", prose(schema.description)),
    schema.properties ? fieldTable(name, schema) : h("p", typeOf(schema)),
  ]);
}

/** Its content is built when it is first opened. */
function entry(id, head, content) {
  const details = h("details", { id }, h("summary", head));
  details.addEventListener("toggle", () => details.append(h("div.stack", content())), { once: true });
  return details;
}

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches("details")) target.open = true;
  target?.scrollIntoView();
}
