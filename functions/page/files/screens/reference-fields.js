// The fields of a schema in the OpenAPI document, as the API reference draws them.

import { h } from "../ui/dom.js";

/** A part of the OpenAPI document. @typedef {Record<string, any>} Spec */

/** A longer enum is folded away. */
const MOST_VALUES_SHOWN = 10;

/** Markdown's `code`, which is all that the descriptions use. @param {string} text */
export const prose = (text = "") =>
  text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** Its content is made when first opened. @param {Child[]} summary @param {() => Child[]} content
 * @param {string} look */
export function disclosure(summary, content, look = "nested") {
  const details = h("details", { class: look }, h("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(h("div", {}, content())), { once: true });
  return details;
}

/** What `part` stands for, through a reference or an "or null". The nearest description wins.
 * @param {Spec} spec @param {Spec} part @returns {Spec} */
export function resolve(spec, part) {
  const { $ref, oneOf, ...own } = part;
  if ($ref) return { ...spec.components[$ref.split("/")[2]][nameIn($ref)], ...own };
  const forms = oneOf?.filter((/** @type {Spec} */ form) => form.type !== "null");
  return forms?.length === 1 ? { ...resolve(spec, forms[0]), ...own } : part;
}

/** @param {string} reference */
const nameIn = (reference) => reference.slice(reference.lastIndexOf("/") + 1);

/** An entry for each field of an object, of a list's items, or of a union.
 * @param {Spec} spec @param {Spec} schema @returns {HTMLElement[]} */
export function fields(spec, schema) {
  const { allOf, oneOf, items, properties = {}, required = [] } = resolve(spec, schema);
  if (items) return fields(spec, items);
  if (allOf) return allOf.flatMap((/** @type {Spec} */ part) => fields(spec, part));
  if (oneOf) return unionFields(spec, resolve(spec, schema));
  const entries = Object.entries(properties);
  entries.sort(([a], [b]) => required.includes(b) - required.includes(a));
  return entries.map(([name, field]) =>
    fieldEntry(spec, name, field, required.includes(name) ? "" : "optional"),
  );
}

/** What each form has of its own, and then, once, the fields that they all share.
 * @param {Spec} spec @param {Spec} union */
function unionFields(spec, { oneOf, discriminator }) {
  /** @type {Spec[]} */
  const forms = oneOf.map((/** @type {Spec} */ form) => resolve(spec, form));
  /** @param {Spec} form @param {string} name */
  const textOf = (form, name) =>
    JSON.stringify([form.properties?.[name], form.required?.includes(name)]);
  /** @param {string} name */
  const isShared = (name) => forms.every((form) => textOf(form, name) === textOf(forms[0], name));
  /** @param {Spec} form @param {(name: string) => boolean} isKept */
  const fieldsOf = (form, isKept) => {
    const kept = Object.entries(form.properties ?? {}).filter(([name]) => isKept(name));
    return fields(spec, { ...form, properties: Object.fromEntries(kept) });
  };
  const tag = discriminator?.propertyName;
  const choices = forms.map((form, at) => {
    const name = oneOf[at].$ref ? nameIn(oneOf[at].$ref) : `Form ${at + 1}`;
    const title = tag ? [h("code", {}, form.properties[tag].const), " ", name] : [name];
    return disclosure(title, () => fieldsOf(form, (field) => !isShared(field)));
  });
  const shared = fieldsOf(forms[0], isShared);
  return [
    h("p", {}, tag ? prose(`One of these, by \`${tag}\`:`) : "One of these:"),
    ...choices,
    ...(shared.length > 0 ? [h("p", {}, "Each also has:"), ...shared] : []),
  ];
}

/** @param {Spec} spec @param {string} name @param {Spec} schema @param {string} remark */
export function fieldEntry(spec, name, schema, remark) {
  const resolved = resolve(spec, schema);
  const inner = fields(spec, schema);
  // An optional field may as well be null, which goes without saying.
  const type = remark ? typeName(schema).replace(/ or null|null or /, "") : typeName(schema);
  const facts = [type, range(resolved), remark].filter(Boolean).join(", ");
  return h(
    "div",
    { class: "entry" },
    h("div", {}, h("code", {}, name), h("small", {}, facts)),
    h(
      "div",
      {},
      h("p", {}, prose(resolved.description)),
      allowedValues(resolved.items ? resolve(spec, resolved.items) : resolved),
      inner.length > 0 && disclosure(["Fields"], () => inner),
    ),
  );
}

/** @param {Spec} schema */
function allowedValues(schema) {
  /** @type {string[] | undefined} */
  const values = schema.const ? [schema.const] : schema.enum;
  if (!values) return undefined;
  const list = () => {
    const items = values.map((value) => h("li", {}, h("code", {}, value)));
    return h("ul", { class: "values", "aria-label": "Values" }, items);
  };
  const isLong = values.length > MOST_VALUES_SHOWN;
  return isLong ? disclosure([`${values.length} values`], () => [list()]) : list();
}

/** @param {Spec} schema @returns {string} */
function typeName({ $ref, oneOf, type = "object", items = {}, format }) {
  if ($ref) return nameIn($ref);
  if (oneOf) return oneOf.map(typeName).join(" or ");
  /** @type {Record<string, () => string>} */
  const finer = { array: () => `list of ${typeName(items)}`, string: () => format ?? "string" };
  return [type]
    .flat()
    .map((name) => finer[name]?.() ?? name)
    .join(" or ");
}

/** @param {Spec} schema */
function range(schema) {
  const most = schema.maximum ?? schema.maxLength ?? schema.maxItems;
  return most === undefined
    ? ""
    : `${schema.minimum ?? schema.minLength ?? schema.minItems ?? 0} to ${most}`;
}
