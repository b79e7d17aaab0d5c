/**
 * Django's gettext, with `%(name)s` filled in from `values`. Only a page in another language loads
 * Django's catalogue, so an English page, the desk and Node get the sentence as it is written.
 *
 * @typedef {Record<string, string | number>} Values
 */

const { django } = /** @type {any} */ (globalThis);

/** @type {(text: string, values?: Values) => string} */
export const gettext = (text, values) => fill(django?.gettext?.(text) ?? text, values);

/** @type {(context: string, text: string, values?: Values) => string} */
export const pgettext = (context, text, values) =>
  fill(django?.pgettext?.(context, text) ?? text, values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} */
export const ngettext = (one, many, count, values) =>
  fill(django?.ngettext?.(one, many, count) ?? (count === 1 ? one : many), { count, ...values });

/** @type {(text: string, values?: Values) => string} */
const fill = (text, values) =>
  values ? text.replace(/%\((\w+)\)s|%%/g, (_, name) => `${name ? values[name] : "%"}`) : text;

/** @param {unknown[]} items Those that are empty or false are left out. */
export const commaList = (items) => items.filter(Boolean).join(pgettext("list separator", ", "));
