/**
 * gettext, with `%(name)s` filled in from `values`. Only a page in another language loads a
 * catalogue, so an English page, the desk and Node get the sentence as it is written.
 *
 * @typedef {Record<string, string | number>} Values
 */

/** @type {{plural: (count: number) => number, sentences: Record<string, string | string[]>}} */
const catalogue = /** @type {any} */ (globalThis).catalogue ?? { plural: () => 0, sentences: {} };

/** @type {(key: string, count?: number) => string | undefined} */
const lookUp = (key, count = 1) => {
  const found = catalogue.sentences[key];
  return Array.isArray(found) ? found[catalogue.plural(count)] : found;
};

/** @type {(text: string, values?: Values) => string} */
export const gettext = (text, values) => fill(lookUp(text) ?? text, values);

/** @type {(context: string, text: string, values?: Values) => string} */
export const pgettext = (context, text, values) =>
  fill(lookUp(`${context}\x04${text}`) ?? text, values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} */
export const ngettext = (one, many, count, values) =>
  fill(lookUp(one, count) ?? (count === 1 ? one : many), { count, ...values });

/** @type {(text: string, values?: Values) => string} */
const fill = (text, values) =>
  values ? text.replace(/%\((\w+)\)s|%%/g, (_, name) => `${name ? values[name] : "%"}`) : text;

/** @param {unknown[]} items Those that are empty or false are left out. */
export const commaList = (items) => items.filter(Boolean).join(pgettext("list separator", ", "));

/** @param {unknown[]} sentences No space follows a full-width stop, which has its own. */
export const joinSentences = (sentences) =>
  sentences
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");
