// Starts a live page: the viewer, kept in step with the server, and a seat at the table.

viewer.fetchImpact = (action) => ask(`${API}/impact?action=${action}`, { seconds: REPLAY_SECONDS });
viewer.fetchRules = (action) => ask(`${API}/rules?at=${action}`, { seconds: REPLAY_SECONDS });
rulesCard.redraw(viewer.game);
viewer.tools = (action) => seat.shown?.role === "referee" &&
  h("p", { class: "tools" }, button({ class: "primary", onclick: () => ruleOn(action) }, `Rule on action ${action}…`),
    viewer.game.cures.has(action) && [" ", button({ onclick: () => ruleOn(action, "settle") }, "Settle it…")]);

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  seat.sit(byId("key").value.trim());
});

byId("more-controls").addEventListener("click", (event) => {
  shield(event);
  seat.formsBelow.slice(0, 1).forEach(uncover);
});
for (const change of ["scroll", "resize"]) window.addEventListener(change, () => seat.nameThoseBelow());
new ResizeObserver(() => seat.nameThoseBelow()).observe(byId("dock"));

[seat.key = null] = seat.kept.all();
outbox.restore();
news.follow(() => seat.refreshIfDue()).then(() => seat.close());
setInterval(() => {
  seat.refreshIfDue();
  seat.check(outbox.dueAt(seat.latest));
  outbox.sayIfOverruled();
  hushIfOvertaken();
}, 1000);
