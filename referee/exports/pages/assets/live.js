// Starts a live page: the viewer, kept in step with the server, and a seat at the table.

viewer.fetchImpact = (action) => ask(`${API}/impact?action=${action}`, { seconds: REPLAY_SECONDS });
viewer.tools = (action) => seat.shown?.role === "referee" &&
  h("p", { class: "tools" }, button({ class: "primary", onclick: () => ruleOn(action) }, `Rule on action ${action}…`));

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  seat.sit(byId("key").value.trim());
});

byId("more-controls").addEventListener("click", (event) => {
  shield(event);
  seat.formsBelow[0]?.scrollIntoView({ block: "center" });
});
for (const change of ["scroll", "resize"]) window.addEventListener(change, () => seat.nameThoseBelow());
new ResizeObserver(() => seat.nameThoseBelow()).observe(byId("dock"));

seat.key = sessionStorage.getItem(seat.slot);
if (sessionStorage.getItem(outbox.slot)) seat.whileBusy(outbox.resume());
news.follow(() => seat.refreshIfDue());
setInterval(() => {
  seat.refreshIfDue();
  outbox.sayIfOverruled();
  hushIfOvertaken();
}, 1000);
