import { addJudging } from "../judging/in-replay.js";
import { addPhotographs } from "../photographs/in-replay.js";
import { addAttention } from "../play/attention.js";
import { chooseLink } from "../play/choose-link.js";
import { Dock } from "../play/dock.js";
import { fetchKit, keep, keepFiles, openKept, serverIsBack } from "../play/kept.js";
import { loadBoard } from "../replay/boards.js";
import { Replay } from "../replay/replay.js";
import { inlineSource, serverSource } from "../replay/sources.js";
import { recordPage } from "../shell/page.js";
import { addHints } from "../tutor/hints.js";

recordPage("Play", render, openKept);

/**
 * @param {HTMLElement} main
 * @param {RecordContext & { kept?: any }} context
 */
async function render(main, { record, api, kept }) {
  if (!["scribe", "seat"].includes(record.you.role)) return main.append(chooseLink(record, api));
  const [board, kit] = await Promise.all([loadBoard(record.game), kept?.kit ?? fetchKit(record, api)]);
  const { viewpoint } = record.you;
  const dock = new Dock({ record, api, ...kit });
  const source = inlineSource({ [viewpoint]: [kept?.frame] });
  const replay = new Replay({ record, board, rules: kit.rules, source, footer: dock.element });
  const keepPosition = () => replay.timeline.frame && keep(dock, replay.timeline.frames.at(-1));
  dock.follow(replay);
  dock.addEventListener("asked", keepPosition);
  replay.addEventListener("changed", async () => Object.assign(record, await api.get().catch(() => null)));
  main.append(replay.element);

  const goLive = async () => {
    replay.source = serverSource(api);
    addJudging(replay, { record, api });
    addAttention(dock, replay);
    addHints(dock, replay);
    addPhotographs(replay, { record, api });
    await replay.open(viewpoint, { at: Infinity });
    keepFiles().then((isKept) => main.toggleAttribute("data-kept", isKept));
  };
  if (!kept) return goLive();
  await replay.open(viewpoint);
  serverIsBack(api).then(goLive);
}
