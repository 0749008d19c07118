import { checkingCard, receiptsCard } from "../proof/checking.js";
import { diceCard } from "../proof/dice.js";
import { namesCard } from "../proof/names.js";
import { sealCard, signOffCard } from "../proof/sealing.js";
import { fill, h } from "../shell/dom.js";
import { onRecordChange } from "../shell/following.js";
import { recordPage } from "../shell/page.js";
import { keepReceipt } from "../shell/receipts.js";

/**
 * Each card with what it shows. It is redrawn only when that changes, so a live game wipes no typing.
 * @type {((view: ProofContext) => unknown)[][][]}
 */
const COLUMNS = [
  [
    [sealCard, ({ proof, record }) => [proof.seal, record.result, record.open_disputes]],
    [diceCard, ({ proof }) => [proof.seed_commitment, proof.seed, proof.mixes, proof.dice_await]],
    [signOffCard, ({ proof, record }) => [proof.signed_off, record.result, record.result && record.version]],
  ],
  [
    [checkingCard, ({ proof }) => proof.seal],
    [receiptsCard, ({ proof }) => proof.receipt],
    [namesCard, () => null],
  ],
];

recordPage("Proof", async (main, { record, api }) => {
  const columns = COLUMNS.map((cards) =>
    cards.map(([draw, shows]) => ({ draw, shows, shown: "", place: h("div") })),
  );
  let version = 0;

  async function refresh() {
    const [record, proof] = await Promise.all([api.get(), api.get("/proof")]);
    if (record.version < version) return;
    version = record.version;
    keepReceipt(proof.receipt);
    const view = { record, proof, api, write };
    for (const card of columns.flat()) {
      const shown = JSON.stringify([record.seats, card.shows(view)]);
      if (shown !== card.shown) fill(card.place, card.draw(view));
      card.shown = shown;
    }
  }

  async function write(path, body = {}) {
    await api.post(path, body).finally(refresh);
  }

  await refresh();
  const places = (cards) => cards.map((card) => card.place);
  main.append(
    h(
      "div.proof",
      columns.map((cards) => h("div.stack", places(cards))),
    ),
  );
  onRecordChange({ record, api }, refresh);
});
