// A text to paste on the wiki, with its Copy button.

function copyable(name, text, rows, ...otherActions) {
  const box = h("textarea", { readonly: "", rows, "aria-label": `The ${name}` }, text), said = h("span", { class: "soft", role: "status" });
  const onclick = async () => put(said, (await copy(box)) ? "Copied." : "It is selected: copy it from the box.");
  return [h("p", { class: "actions" }, button({ class: "primary", onclick }, `Copy the ${name}`), otherActions, said), box];
}

// Over plain http there is no navigator.clipboard, and only a selection can be copied.
async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    const pressed = document.activeElement;
    box.focus({ preventScroll: true });
    box.setSelectionRange(0, box.value.length);
    const isCopied = document.execCommand("copy");
    if (isCopied) pressed.focus();
    return isCopied;
  }
}
