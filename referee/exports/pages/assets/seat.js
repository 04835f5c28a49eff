// A player's controls, built from what `legal` offers. Each form makes one line of a transcript.

function control(label, fields, line, act, primary = false) {
  const submit = (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    act(line(form), form.has("force"));
  };
  // The second click of a double-click could land on whichever action has taken this one's place.
  const once = (event) => event.detail > 1 && event.preventDefault();
  return h("form", { onsubmit: submit, "data-control": label }, h("button", { class: classes({ primary }), onclick: once }, label), fields);
}

// Others act while a player is typing. What was typed, and the focus, stay with their own action.
function keepingInput(panel, redraw) {
  const forms = () => [...panel.querySelectorAll("form")], focused = document.activeElement;
  const before = new Map(forms().map((form) => [form.dataset.control, [...form.elements]]));
  if (panel.contains(focused)) byId("seat").focus({ preventScroll: true });
  redraw();
  for (const form of forms()) {
    for (const [place, old] of (before.get(form.dataset.control) ?? []).entries()) {
      const field = form.elements[place];
      if (field?.name !== old.name) continue;
      if (field.name) Object.assign(field, { value: old.value, checked: old.checked });
      if (field.tagName === "SELECT") field.dispatchEvent(new Event("change"));
      if (old === focused) field.focus({ preventScroll: true });
    }
  }
}

const numberField = (name, min, max, value) =>
  h("label", {}, `${name} `, h("input", { type: "number", name, min, max, value, required: "" }));
const checkField = (name) => h("label", {}, h("input", { type: "checkbox", name }), ` ${name}`);

// A part of an option's form, as its inputs and the words that they make.
function inputOf(part) {
  if (typeof part === "string") return { words: () => [part] };
  const { input, label, keyword } = part;
  if (input === "flag") return { fields: checkField(label), words: (form) => (form.has(label) ? [label] : []) };
  if (input === "squares") {
    const select = (_, place) => h("select", { name: label, required: "", "aria-label": `${label} ${place + 1}` },
      part.from.map((value, i) => h("option", { selected: i === place && "" }, value)));
    return { fields: Array.from({ length: part.pick }, select), words: (form) => form.getAll(label) };
  }
  const words = (form) => (keyword ? (Number(form.get(label)) ? [keyword, form.get(label)] : []) : [form.get(label)]);
  return { fields: numberField(label, part.min, part.max, part.min), words };
}

function optionControl({ actor, verb, form: parts }, owed, act, prefix) {
  const inputs = parts.map(inputOf), label = parts.filter((part) => typeof part === "string").join(" ");
  const line = (form) => [`${actor}:`, ...inputs.flatMap(({ words }) => words(form))].join(" ");
  return control(prefix + label, inputs.map(({ fields }) => fields), line, act, owed.includes(verb));
}

// All the choices of one enacted verb, as a list for each argument. Each list narrows the next.
function choiceControl(options, label, owed, act) {
  const names = Object.keys(options[0].arguments);
  const selects = names.map((name) => h("select", { name: `argument ${name}`, required: "", onchange: () => narrow() }));
  function narrow() {
    return selects.reduce((left, select, place) => {
      const wordOf = (option) => option.arguments[names[place]], words = [...new Set(left.map(wordOf))];
      const chosen = select.value;
      put(select, ["", ...words].map((word) => h("option", { value: word }, word)));
      select.value = words.includes(chosen) ? chosen : ""; // Never swapped for another that is still legal.
      return select.value ? left.filter((option) => wordOf(option) === select.value) : left;
    }, options);
  }
  narrow();
  const fields = selects.map((select, place) => h("label", {}, `${names[place].replaceAll("_", " ")} `, select));
  return control(label, fields, () => narrow()[0].text, act, owed.includes(options[0].verb));
}

const FEW_BUTTONS = 3;

function controls(options, owed, act, named = false) {
  return [...Map.groupBy(options, ({ actor, verb }) => `${actor}: ${verb}`)].map(([whose, group]) => {
    const [{ actor, verb, arguments: chosen }] = group;
    if (chosen && group.length > FEW_BUTTONS) return choiceControl(group, named ? whose : verb, owed, act);
    return group.map((option) => optionControl(option, owed, act, named ? `${actor}: ` : ""));
  });
}

// For a verb with more choices than `legal` lists.
const typedControl = (actor, verb, act) => control(`${verb} …`,
  h("input", { type: "text", name: "words", "aria-label": `Any other way to ${verb}`, placeholder: "any other arguments", required: "" }),
  (form) => `${actor}: ${verb} ${form.get("words")}`, act);

function drawSeat(seat, legal, act, leave) {
  const referee = seat.role === "referee", mine = legal.meeple === seat.holder;
  const waiting = legal.meeple === null ? "Nobody is Current." : `It is ${legal.meeple}'s Turn.`;
  const owes = legal.owed.length ? `Owed: ${legal.owed.join(", ")}.` : "Nothing is owed.";
  const anytime = legal.anytime.filter(({ actor }) => referee || actor === seat.written);
  const cut = legal.cut.filter((verb) => !referee && (mine ? legal.actions : anytime).some((option) => option.verb === verb));
  const anyLine = h("input", { type: "text", name: "line", "aria-label": "Any line", placeholder: "any line of a transcript", required: "" });
  const amendment = h("textarea", { name: "amendment", rows: 2, "aria-label": "An amendment", placeholder: "an amendment's TOML", required: "" });
  put(
    byId("options"),
    h("header", {}, h("h2", {}, referee ? `${seat.holder}, referee` : seat.holder), h("button", { type: "button", class: "link", onclick: leave }, "Leave")),
    h("p", { class: "soft" }, mine ? `Your Turn, Phase ${legal.phase}. ${owes}` : waiting),
    !referee && h("p", {}, `Sprint ${seat.sprint} `, dice(seat.hand)),
    h("div", { class: "choices" },
      legal.round_due && control("Start the round", [], () => "round", act, true),
      (mine || referee) && controls(legal.actions, legal.owed, act),
      controls(anytime, [], act, referee),
      cut.map((verb) => typedControl(seat.written, verb, act)),
      seat.aside.includes("colour") && control("colour", numberField("Square", 1, 399), (form) => `${seat.written}: colour ${form.get("Square")}`, act),
      seat.aside.includes("penalty") && control("penalty", [], () => `${seat.written}: penalty`, act)),
    referee && control("Do", [anyLine, checkField("force")], (form) => form.get("line"), act),
    referee && control("Enact", amendment, (form) => ["enact", "```", form.get("amendment"), "```"].join("\n"), act),
  );
}
