/** The receipts that this browser was given. Held here, they are beyond the server's reach. */

import { inBrowser } from "./storage.js";

const MOST_A_RECORD = 50;

/** `{ record, version, head }` for each receipt, oldest first. */
export function heldReceipts(recordId) {
  const held = Object.entries(inBrowser.get(`receipts.${recordId}`) ?? {});
  return held.map(([version, head]) => ({ record: recordId, version: Number(version), head }));
}

/**
 * The first head seen for a version stays. When full it lets the middle go, keeping old and new alike.
 * @param {Schema.Receipt} receipt
 */
export function keepReceipt({ record, version, head }) {
  const held = { [version]: head, ...inBrowser.get(`receipts.${record}`) };
  const versions = Object.keys(held);
  if (versions.length > MOST_A_RECORD) delete held[versions[MOST_A_RECORD / 2]];
  inBrowser.set(`receipts.${record}`, held);
}
