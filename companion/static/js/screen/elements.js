// DOM lookups that check an element's class, for the type checker.

/**
 * @template {Element} Kind
 * @param {ParentNode} root
 * @param {string} selector
 * @param {ElementClass<Kind>} kind
 */
export const findAll = (root, selector, kind) =>
  [...root.querySelectorAll(selector)].flatMap((element) =>
    element instanceof kind ? [element] : [],
  );

/**
 * Finds an element, or throws.
 * @template {Element} Kind
 * @param {ParentNode} root
 * @param {string} selector
 * @param {ElementClass<Kind>} kind
 */
export function find(root, selector, kind) {
  const found = root.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${selector}.`);
}

/**
 * @template {Element} Kind
 * @param {EventTarget | null} target
 * @param {string} selector
 * @param {ElementClass<Kind>} kind
 */
export function closest(target, selector, kind) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return found instanceof kind ? found : null;
}

export function formById(id = "") {
  const form = document.getElementById(id);
  return form instanceof HTMLFormElement ? form : null;
}

/** @param {unknown} element */
export const isField = (element) =>
  element instanceof HTMLInputElement ||
  element instanceof HTMLSelectElement ||
  element instanceof HTMLTextAreaElement;

/**
 * Sets the value of a form's field, if the form has it.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string} value
 */
export function setField(form, name, value) {
  const field = form.elements.namedItem(name);
  if (field && "value" in field) field.value = value;
}

/** @type {(form: HTMLFormElement, name: string) => string} */
export const fieldValue = (form, name) => {
  const field = form.elements.namedItem(name);
  return field && "value" in field ? String(field.value) : "";
};
