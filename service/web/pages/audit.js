import { entryLine } from "../judging/changes.js";
import { codeList, form, isWatchedLook, notationBox } from "../judging/forms.js";
import { objectionNotice, verdictBadge } from "../replay/verdicts.js";
import { fill, h } from "../shell/dom.js";
import { recordPage } from "../shell/page.js";
import { field } from "../shell/widgets.js";
import { counted, listed } from "../shell/words.js";

const KINDS = { refused: "Cannot be carried out", effect: "Has another effect" };

recordPage("Audit", async (main, context) => {
  const { record, api } = context;
  const findings = h("div.stack", { "aria-live": "polite" });
  const run = async ({ edition = "" } = {}) => {
    const audit = await (edition.trim() ? api.post("/audit", { edition }) : api.get("/audit"));
    fill(findings, report(record, audit));
  };
  const edition = notationBox("edition", "", { rows: 4 });
  const onchange = async ({ target }) => {
    edition.value = (await target.files[0]?.text()) ?? "";
  };
  const other = h(
    "details",
    h("summary", "Under another edition"),
    h(
      "div.stack",
      field("Its values, as TOML", edition, "Values that are left out are ours."),
      field("Or its file", h("input", { type: "file", accept: ".toml", onchange })),
    ),
  );
  const look =
    isWatchedLook(record) &&
    h("p.muted.small", "The game is still open, so this is recorded as a look at secrets.");
  const about = h(
    "p",
    "Every action is decided again under today’s rules. The game itself is left as it is.",
  );
  main.append(
    h(
      "div.stack",
      h("h2.page-title", "Audit"),
      h("div.card", form(context, run, [about, other, look], h("button.primary", "Run the audit"))),
      findings,
    ),
  );
  if (!look) await run();
});

/**
 * @param {Schema.RecordDetail} record
 * @param {Schema.StoredAudit} audit
 */
function report(record, { entries, differences, flagged, rules, stored_rules: stored, edition }) {
  const found = differences.length ? counted(differences.length, "difference") : "no differences";
  const versions = `Stored under rules version ${listed(stored.map(String))}; decided again under version ${rules}.`;
  const changed = Object.entries(edition).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  /** @param {Schema.SeenEntry} entry */
  const link = (entry) =>
    h("a.entry-link", { href: `/records/${record.id}?entry=${entry.id}` }, entryLine(entry));
  const notices = (objections = []) => objections.map((objection) => objectionNotice({}, objection));
  /** @param {Schema.Difference} difference */
  const difference = ({ kind, entry, verdict, objections, effects }) =>
    h(
      "li.card.stack",
      entry
        ? h(
            "div.row.spread",
            link(entry),
            kind === "verdict" ? h("span", "Now ", verdictBadge(verdict)) : h("span.badge.warn", KINDS[kind]),
          )
        : h("strong", "The set-up"),
      notices(objections),
      effects.length > 0 &&
        h(
          "ul.small",
          effects.map((effect) => h("li", effect)),
        ),
    );
  return [
    h(
      "div.notice",
      { class: differences.length ? "warn" : "good" },
      h("p", h("strong", `${counted(entries, "entry", "entries")}, ${found}. `), versions),
      codeList(changed),
    ),
    differences.length > 0 && h("ol.plain.stack", differences.map(difference)),
    flagged.length > 0 && [
      h("h3", "Flagged when stored, and still"),
      h(
        "ol.plain.stack",
        flagged.map((entry) => h("li.card.stack", link(entry), notices(entry.objections))),
      ),
    ],
  ];
}
