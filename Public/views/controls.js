import { h, setAttributes, setText, updateList } from "../runtime/kit.js";
import { Entry } from "./entry.js";
import { submit } from "./submitting.js";

/** @type {Record<string, string>} */
const LOOKS = {
  normal: "",
  primary: ".primary",
  submit: ".primary",
  destructive: ".destructive",
  quiet: ".quiet",
};

/** @type {Views.Draw} */
export function button(node, first) {
  let scope = first;
  const { role } = node.options;
  const element = h(`button${LOOKS[role]}.v-button`, { type: role === "submit" ? "submit" : "button" });
  element.onclick = () => {
    if (scope.isDisabled) return;
    const { screen } = scope;
    // Safari leaves the focus in a field when a button is clicked.
    for (const field of screen.fields) field.finish();
    const form = role === "submit" && element.closest("form");
    if (form) submit(form, node, scope);
    else screen.send(node, scope, {});
  };
  return {
    element,
    update({ label, spoken }, current) {
      scope = current;
      setText(element, label);
      // Unlike `disabled`, this keeps the focus on a button that is busy for a moment.
      setAttributes(element, { "aria-label": spoken, "aria-disabled": scope.isDisabled && "true" });
    },
  };
}

/** @type {Record<string, Record<string, unknown>>} The types email and number would alter what is typed. */
const KINDS = {
  password: { type: "password" },
  search: { type: "search" },
  email: { inputmode: "email", autocapitalize: "off", autocomplete: "email", spellcheck: "false" },
  number: { inputmode: "decimal" },
};

/** @type {Views.Draw} */
export function field(node, scope) {
  const { kind, autofocus } = node.options;
  const control = kind === "multiline" ? h("textarea", { rows: 4 }) : h("input", KINDS[kind]);
  setAttributes(control, { autofocus, dir: "auto" });
  const write = (/** @type {string} */ text) => {
    control.value = text;
  };
  const entry = new Entry(control, { read: () => control.value, write, isTyped: true }, node, scope);
  const name = h("label", { for: control.id });
  return {
    element: h("div.v-field", name, control, entry.message),
    update(values, scope) {
      const { isDisabled } = scope;
      setText(name, values.label);
      setAttributes(control, {
        placeholder: values.prompt,
        readonly: isDisabled,
        "aria-disabled": isDisabled && "true",
      });
      entry.update(values, scope);
    },
  };
}

/** @type {Views.Draw} */
export function toggle(node, scope) {
  const control = h("input.v-switch", { type: "checkbox", role: "switch" });
  const write = (/** @type {boolean} */ isOn) => {
    control.checked = isOn;
  };
  const entry = new Entry(control, { read: () => control.checked, write }, node, scope);
  const name = h("span");
  control.onclick = () => !entry.scope.isDisabled;
  return {
    element: h("div.v-toggle", h("label", control, name), entry.message),
    update(values, scope) {
      setText(name, values.label);
      setAttributes(control, { "aria-disabled": scope.isDisabled && "true" });
      entry.update(values, scope);
    },
  };
}

/** @type {Views.Draw} */
export function picker(node, scope) {
  const control = h("select");
  const read = () => (control.selectedIndex < 0 ? null : control.value);
  const write = (/** @type {string | null} */ title) => {
    control.selectedIndex = [...control.options].findIndex(({ value }) => value === title);
  };
  const entry = new Entry(control, { read, write }, node, scope);
  const name = h("label", { for: control.id });
  return {
    element: h("div.v-field", name, control, entry.message),
    update(values, scope) {
      const chosen = read();
      setText(name, values.label);
      updateList(control, values.options, String, (title) => ({
        element: h("option", { value: title }, String(title)),
      }));
      // A browser picks an option by itself when they change.
      if (read() !== chosen) write(chosen);
      setAttributes(control, { disabled: scope.isDisabled });
      entry.update(values, scope);
    },
  };
}
