// The API reference, drawn from /openapi.json.

import { api } from "../account/session.js";
import { card, h, heading, note } from "../ui/dom.js";
import { loadStyles } from "../ui/styles.js";

/** A part of the OpenAPI document. @typedef {Record<string, any>} Spec */

const stylesLoaded = loadStyles(new URL("./reference.css", import.meta.url));

export async function referenceScreen() {
  await stylesLoaded;
  /** @type {Spec} */
  const spec = await api.request("GET", "openapi.json");
  const operations = Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      path,
      method: method.toUpperCase(),
      ...operation,
    })),
  );
  operations.sort((a, b) => stage(a) - stage(b));
  const groups = spec.tags.map((/** @type {Spec} */ { name, description }) => {
    const members = operations.filter((operation) => operation.tags.includes(name));
    return card(
      name,
      note(description),
      h(
        "div",
        {},
        members.map((it) => operationEntry(spec, it)),
      ),
    );
  });
  const links = note(
    "Send your key as ",
    h("code", {}, "Authorization: Bearer KEY"),
    ". This reference is drawn from ",
    h("a", { href: "openapi.json" }, "openapi.json"),
    ", and ",
    h("a", { href: "assets/api.js" }, "api.js"),
    " is the client that this page plays through.",
  );
  return h(
    "div",
    { class: "stack reference" },
    heading("API reference", spec.info.description),
    links,
    groups,
  );
}

/** What creates a thing comes first, and what deletes it last. @param {Spec} operation */
const stage = ({ method, responses }) => (responses[201] ? -1 : Number(method === "DELETE"));

/** Markdown's `code`, which is all that the descriptions use. @param {string} text */
const prose = (text = "") =>
  text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** Its content is made when first opened. @param {Child[]} summary @param {() => Child[]} content
 * @param {string} look */
function disclosure(summary, content, look) {
  const details = h("details", { class: look }, h("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(h("div", {}, content())), { once: true });
  return details;
}

/** @param {Spec} spec @param {Spec} operation */
function operationEntry(spec, operation) {
  const { method, path, summary, description, parameters = [], requestBody, responses } = operation;
  const title = [
    h("b", { class: `method ${method.toLowerCase()}` }, method),
    h("code", {}, path),
    h("span", {}, prose(summary)),
  ];
  const body = mediaOf(requestBody);
  /** @param {Spec} it */
  const parameter = (it) =>
    fieldEntry(
      spec,
      it.name,
      { ...it.schema, description: it.description },
      `${it.required ? "" : "optional, "}in ${it.in}`,
    );
  const content = () => [
    description && h("p", {}, prose(description)),
    sample(curl(spec, operation)),
    parameters.length > 0 && h("h3", {}, "Parameters"),
    ...parameters.map(parameter),
    body && h("h3", {}, "Body"),
    ...(body ? fields(spec, body.schema) : []),
    h("h3", {}, "Responses"),
    ...Object.entries(responses).map(([status, response]) =>
      responseEntry(spec, status, resolve(spec, response)),
    ),
  ];
  return disclosure(title, content, "operation");
}

/** @param {Spec} spec @param {string} status @param {Spec} response */
function responseEntry(spec, status, response) {
  const media = mediaOf(response);
  const shape = media?.schema ? fields(spec, media.schema) : [];
  const example =
    media?.example && status < "300" && sample(JSON.stringify(media.example, null, 2));
  return h(
    "div",
    { class: "entry" },
    h("div", {}, h("span", { class: `badge ${status < "400" ? "won" : "lost"}` }, status)),
    h(
      "div",
      {},
      h("p", {}, prose(response.description)),
      shape.length > 0 && disclosure(["Fields"], () => shape, "nested"),
      example && disclosure(["Example"], () => [example], "nested"),
    ),
  );
}

/** @param {Spec} spec @param {string} name @param {Spec} schema @param {string} remark */
function fieldEntry(spec, name, schema, remark) {
  const inner = fields(spec, schema);
  // An optional field may as well be null, which goes without saying.
  const type = remark
    ? typeName(spec, schema).replace(/ or null|null or /, "")
    : typeName(spec, schema);
  const facts = [type, range(schema), remark].filter(Boolean).join(", ");
  return h(
    "div",
    { class: "entry" },
    h("div", {}, h("code", {}, name), h("small", {}, facts)),
    h(
      "div",
      {},
      h("p", {}, prose(schema.description ?? resolve(spec, schema).description)),
      inner.length > 0 && disclosure(["Fields"], () => inner, "nested"),
    ),
  );
}

/** An entry for each field of an object, of a list's items, or of each alternative.
 * @param {Spec} spec @param {Spec} given @returns {HTMLElement[]} */
function fields(spec, given) {
  const { allOf, oneOf, items, properties = {}, required = [] } = resolve(spec, given);
  if (items) return fields(spec, items);
  if (allOf) return allOf.flatMap((/** @type {Spec} */ part) => fields(spec, part));
  if (oneOf) {
    /** @type {Spec[]} */
    const forms = oneOf.filter((/** @type {Spec} */ form) => form.type !== "null");
    if (forms.length === 1) return fields(spec, forms[0]);
    return forms.map((form) =>
      disclosure([typeName(spec, form)], () => fields(spec, form), "nested"),
    );
  }
  const entries = Object.entries(properties);
  entries.sort(([a], [b]) => required.includes(b) - required.includes(a));
  return entries.map(([name, schema]) =>
    fieldEntry(spec, name, schema, required.includes(name) ? "" : "optional"),
  );
}

/** @param {Spec} spec @param {Spec} schema @returns {string} */
function typeName(spec, schema) {
  const { enum: values } = resolve(spec, schema);
  if (values) return values.join(" | ");
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (schema.oneOf)
    return schema.oneOf.map((/** @type {Spec} */ it) => typeName(spec, it)).join(" or ");
  const types = [schema.type ?? "object"].flat();
  return types
    .map((type) => (type === "array" ? `list of ${typeName(spec, schema.items ?? {})}` : type))
    .join(" or ");
}

/** @param {Spec} schema */
function range(schema) {
  const most = schema.maximum ?? schema.maxLength ?? schema.maxItems;
  return most === undefined
    ? ""
    : `${schema.minimum ?? schema.minLength ?? schema.minItems ?? 0} to ${most}`;
}

/** @param {Spec} spec @param {Spec} operation */
function curl(spec, { method, path, security, requestBody }) {
  /** @param {string} key */
  const needs = (key) => security?.every((/** @type {Spec} */ way) => way[key]);
  const media = mediaOf(requestBody);
  const example = media && (media.example ?? resolve(spec, media.schema).examples?.[0]);
  const url =
    new URL(".", api.base) +
    path
      .slice(1)
      .replace(/\{(\w+)\}/g, (/** @type {string} */ it) => it.slice(1, -1).toUpperCase());
  return [
    `curl ${method === "GET" ? "" : `-X ${method} `}${url}`,
    needs("user_key") && '-H "Authorization: Bearer $KEY"',
    needs("operator_key") && '-H "Authorization: Bearer $OPERATOR_KEY"',
    example && `-d '${JSON.stringify(example)}'`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

/** @param {string} text */
const sample = (text) => h("pre", { tabindex: 0 }, text);

/** @param {Spec | undefined} holder @returns {Spec | undefined} */
const mediaOf = (holder) => Object.values(holder?.content ?? {})[0];

/** @param {Spec} spec @param {Spec} part @returns {Spec} */
function resolve(spec, part) {
  if (!part.$ref) return part;
  const [, , section, name] = part.$ref.split("/");
  return spec.components[section][name];
}
