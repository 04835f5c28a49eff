// A browser scrolls the focus into its window, and takes no account of what is laid over the page.

function uncover(node) {
  if (!node.closest("main, #attention, .masthead, footer")) return;
  const box = node.getBoundingClientRect(), sheet = byId("inspector").getBoundingClientRect();
  const heading = node.closest("#options > :not(header)")?.parentNode.firstChild.getBoundingClientRect();
  const floor = sheet.height && box.right > sheet.left ? sheet.top : byId("dock").getBoundingClientRect().top;
  if (box.top >= (heading?.bottom ?? 0) && box.bottom <= floor) return;
  scrollBy(0, (box.top + box.bottom - (heading?.height ?? 0) - floor) / 2);
}

// Only after Tab: a click, or a redrawing that puts the focus back, must leave the page still.
document.addEventListener("keydown", ({ key }) => {
  if (key === "Tab") requestAnimationFrame(() => uncover(document.activeElement));
});
