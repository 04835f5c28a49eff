// The forms that the server offers a keyholder. Each makes one line of a transcript.

const SECOND_TAP_SECONDS = 0.7;

// A double tap is one press. Covering the spot also guards whatever the first tap brings under the finger.
function shield({ detail, clientX, clientY }) {
  if (!detail) return; // It came from the keyboard.
  const cover = document.body.appendChild(h("div", { class: "shield", "--x": `${clientX}px`, "--y": `${clientY}px` }));
  setTimeout(() => cover.remove(), SECOND_TAP_SECONDS * 1000);
}

// A key that is held down would press a button again as soon as it was back.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("#seat, #inspector") && !event.target.matches("textarea")) event.preventDefault();
});

const labelled = (label, field) => h("label", {}, `${label} `, field);

const wordField = (label) => h("input", { type: "text", name: label, placeholder: "one word", pattern: "[A-Za-z][A-Za-z0-9_\\-]{0,31}", autocapitalize: "none", required: "" });
const inQuotes = (field) => `"${field.value}"`; // Or `by` would be read as the line's own word.

// Each kind of input gives its fields, and the words that they now make.
const INPUTS = {
  number({ label, keyword, min, max, blank }) {
    const field = h("input", { type: "number", inputmode: "numeric", name: label, min, max, value: blank ? "" : min, required: !keyword && "" });
    return [labelled(label, field), () => (!keyword ? [field.valueAsNumber] : field.valueAsNumber ? [keyword, field.valueAsNumber] : [])];
  },

  flag({ label }) {
    const field = h("input", { type: "checkbox", name: label });
    return [h("label", {}, field, ` ${label}`), () => (field.checked ? [label] : [])];
  },

  words({ label }) {
    const field = h("input", { type: "text", name: "words", "aria-label": label, placeholder: "its arguments", autocapitalize: "none", required: "" });
    return [field, () => [field.value]];
  },

  word({ label }) {
    const field = wordField(label);
    return [labelled(label, field), () => [inQuotes(field)]];
  },

  squares({ label, from, pick }) {
    const select = (_, place) => h("select", { name: label, required: "", "aria-label": `${label} ${place + 1}` },
      from.map((value, i) => h("option", { selected: i === place && "" }, value)));
    const fields = Array.from({ length: pick }, select);
    return [fields, () => fields.map(({ value }) => value)];
  },

  // A list for each argument. Each narrows the next. One that is `typed` is any word.
  choices({ labels, rows, typed = [] }) {
    const isTyped = (place) => typed.includes(labels[place]);
    const fields = labels.map((label, place) => (isTyped(place) ? wordField(label) : h("select", { name: label, required: "", onchange: narrow })));
    function narrow() {
      fields.reduce((left, select, place) => {
        if (isTyped(place)) return left;
        const words = [...new Set(left.map((row) => row[place]))], chosen = select.value;
        put(select, ["", ...words].map((word) => h("option", { value: word }, word)));
        select.value = words.includes(chosen) ? chosen : ""; // Never swapped for another that is still legal.
        return select.value ? left.filter((row) => row[place] === select.value) : left;
      }, rows);
    }
    narrow();
    return [fields.map((field, place) => labelled(labels[place], field)), () => fields.map((field, place) => (isTyped(place) ? inQuotes(field) : field.value))];
  },
};

// With its Meeple, since a referee plays for each in turn.
const controlName = ({ form, label }) => `${form[0]} ${label}`;

function controlForm(control, act) {
  const { label, form, pressing, spent } = control;
  const parts = form.map((part) => (typeof part === "string" ? [null, () => [part]] : INPUTS[part.input](part)));
  const submit = (event) => {
    event.preventDefault();
    act(parts.flatMap(([, words]) => words()).join(" "), control);
  };
  const node = h("form", { name: controlName(control), onsubmit: submit, "data-control": !spent && label },
    h("button", { class: classes({ primary: pressing && !spent }), onclick: shield }, label), parts.map(([fields]) => fields));
  for (const field of node.elements) field.disabled = Boolean(spent);
  return node;
}

// One that is spent stays, disabled, or a second tap would land on whichever had closed the gap.
function inTheirPlaces(before, now) {
  const offered = new Map(now.map((control) => [controlName(control), control]));
  const spent = before.map((control) => [controlName(control), { ...control, spent: true }]);
  return [...new Map([...spent, ...offered]).values()];
}

// The game moves on while a player is typing. What was typed, and the focus, stay with their own action.
function keepingInput(panel, redraw) {
  const forms = () => [...panel.querySelectorAll("form")], focused = document.activeElement;
  const before = new Map(forms().map((form) => [form.getAttribute("name"), [...form.elements]]));
  if (panel.contains(focused)) byId("seat").focus({ preventScroll: true });
  redraw();
  for (const form of forms()) {
    for (const [place, old] of (before.get(form.getAttribute("name")) ?? []).entries()) {
      const field = form.elements[place];
      if (field?.name !== old.name) continue;
      if (field.name) Object.assign(field, { value: old.value, checked: old.checked });
      if (field.tagName === "SELECT") field.dispatchEvent(new Event("change"));
      if (old === focused) field.focus({ preventScroll: true });
    }
  }
}
