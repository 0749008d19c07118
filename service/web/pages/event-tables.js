import { eventPage } from "../events/context.js";
import { Tables } from "../events/tables.js";

eventPage("Tables", (context) => new Tables(context).elements);
