// The project picker: a click adds or removes one project, or a group's, with no key held.

import { closest, find, need } from "./dom.js";

export function setUpProjects() {
  const menu = find("#project-menu");
  if (!menu) return;
  const list = need("select", HTMLSelectElement, menu);
  const filter = need("input", HTMLInputElement, menu);
  const options = [...list.options];
  const chosen = () => [...new Set([...list.selectedOptions].map((option) => option.value))];

  /**
   * A project is listed once for each of its groups.
   * @param {HTMLOptionElement[]} some
   * @param {boolean} selected
   */
  function choose(some, selected) {
    const names = new Set(some.map((option) => option.value));
    for (const option of options) if (names.has(option.value)) option.selected = selected;
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  list.addEventListener("mousedown", (event) => {
    const target = closest(event.target, "option, optgroup");
    if (!target) return;
    event.preventDefault();
    const some = options.filter((option) => target.contains(option));
    choose(some, some.some((option) => !option.selected));
  });
  list.addEventListener("input", () => {
    const names = chosen();
    const label = names.length > 1 ? `${names.length} projects` : (names[0] ?? "All projects");
    need("summary span", HTMLElement, menu).textContent = label;
  });
  need("button", HTMLElement, menu).addEventListener("click", () => choose(options, false));
  filter.addEventListener("input", () => {
    for (const option of options) option.hidden = !option.value.toLowerCase().includes(filter.value.toLowerCase());
  });
  need("#classic-form", HTMLFormElement).addEventListener("formdata", ({ formData }) =>
    formData.set("project", chosen().join(",")),
  );
}
