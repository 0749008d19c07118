/** JSON Schemas, for people to read. */

import { h } from "../shell/dom.js";
import { table } from "../shell/widgets.js";

/** A description, whose only markup is `code`. */
export function prose(text = "") {
  return text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
}

export function resolved(spec, schema) {
  return schema.$ref ? spec.components.schemas[nameOf(schema)] : schema;
}

/** A type in words, with a link to each schema that it names. */
export function typeOf(schema) {
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (schema.$ref) return h("a", { href: `#schema-${nameOf(schema)}` }, nameOf(schema));
  if (choices) return joined(choices.map(typeOf), " or ");
  if (schema.enum)
    return joined(
      schema.enum.map((value) => h("code", JSON.stringify(value))),
      " or ",
    );
  if (schema.prefixItems) return ["[", joined(schema.prefixItems.map(typeOf), ", "), "]"];
  if (schema.items) return ["list of ", typeOf(schema.items)];
  if (typeof schema.additionalProperties === "object")
    return ["map of ", typeOf(schema.additionalProperties)];
  return schema.format ?? [schema.type ?? "anything"].flat().join(" or ");
}

/** What a schema says of a value besides its type. */
export function remarks({ description, default: usual, maxLength, maxItems }) {
  const hasDefault = usual !== undefined && usual !== null && String(usual) !== "";
  return [
    prose(description),
    hasDefault && [" Default: ", h("code", JSON.stringify(usual)), "."],
    maxLength && ` At most ${maxLength.toLocaleString("en")} characters.`,
    maxItems && ` At most ${maxItems.toLocaleString("en")}.`,
  ];
}

export function fieldTable(label, { properties = {}, required = [] }) {
  const rows = Object.entries(properties).map(([name, schema]) => [
    [h("code", name), !required.includes(name) && h("span.muted.small", " optional")],
    typeOf(schema),
    remarks(schema),
  ]);
  return table(label, ["Field", "Type", "About"], rows);
}

/** A body to start from: the fields that are required or have an example. */
export function exampleOf(spec, reference) {
  const schema = resolved(spec, reference);
  const given = schema.example ?? schema.examples?.[0] ?? schema.enum?.[0];
  if (given !== undefined) return given;
  if (!schema.properties)
    return { array: [], object: {}, integer: schema.minimum ?? 0, boolean: false }[schema.type] ?? "";
  const wanted = Object.entries(schema.properties).filter(
    ([name, one]) => schema.required?.includes(name) || "example" in one,
  );
  return Object.fromEntries(wanted.map(([name, one]) => [name, exampleOf(spec, one)]));
}

function nameOf({ $ref }) {
  return $ref.split("/").at(-1);
}

function joined(parts, separator) {
  return parts.map((part, index) => [index > 0 && separator, part]);
}
