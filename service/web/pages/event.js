import { eventPage } from "../events/context.js";
import { ownTable } from "../events/own-table.js";
import { Tables } from "../events/tables.js";

eventPage("Round", (context) => (context.hasOwnTable ? ownTable(context) : new Tables(context).elements), {
  own: true,
});
