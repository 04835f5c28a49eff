// Keeps a keyboard's place in a part of the page that is drawn again.

// The focus goes to the new copy of whatever had it, or else to the part that held it.
function keepingFocus(redraw) {
  const focused = document.activeElement, part = focused?.parentElement?.closest("[tabindex]");
  const copies = () => [...part.querySelectorAll(focused.localName)].filter((node) => purpose(node) === purpose(focused));
  const place = part ? copies().indexOf(focused) : -1;
  redraw();
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  const heir = part?.isConnected ? copies()[place] ?? part : byId("dock");
  heir.focus({ preventScroll: true });
}

// What a control does, whatever value it shows.
const purpose = ({ hash, dataset, textContent }) => hash ?? dataset.fact ?? dataset.token ?? textContent;
