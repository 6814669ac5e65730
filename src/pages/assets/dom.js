// What the other modules share. The server renders all markup; scripts only fetch it and move it about.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement | null}
 */
export const find = (selector, within = document) => within.querySelector(selector);

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * An element that the page is sure to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function need(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const closest = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * Whether a click asks for no new tab or window.
 * @param {MouseEvent} event
 */
export const isPlainClick = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);

/**
 * @param {string} address
 * @param {Record<string, string>} parameters
 */
export function withParameters(address, parameters) {
  const url = new URL(address, location.href);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url;
}

/**
 * Where a form would lead, less its empty fields.
 * @param {HTMLFormElement} form
 */
export function addressOf(form) {
  const url = new URL(form.action);
  for (const [name, value] of new FormData(form)) if (value) url.searchParams.append(name, String(value));
  return url;
}

/** Fetches markup, where only the last thing asked for is wanted. */
export class Fetcher {
  #pending = new AbortController();

  /** The server stops work on a request whose client has left. */
  cancel() {
    this.#pending.abort();
    this.#pending = new AbortController();
  }

  /**
   * @param {URL | string} url
   * @returns {Promise<{markup: DocumentFragment, ok: boolean} | null>} null if it was superseded, or if the
   *   server cannot be reached
   */
  async get(url) {
    this.cancel();
    const { signal } = this.#pending;
    try {
      const response = await fetch(url, { signal });
      const template = document.createElement("template");
      template.innerHTML = await response.text();
      return signal.aborted ? null : { markup: template.content, ok: response.ok };
    } catch {
      return null;
    }
  }
}
