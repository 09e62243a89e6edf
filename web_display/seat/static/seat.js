// The phone: covering the cards, and noticing a pairing, a turn or a pulse.
"use strict";

(() => {
  const page = document.documentElement;
  const has = (selector) => document.querySelector(selector) !== null;
  const offer = () => [...document.querySelectorAll("#moves button[id]")].map((button) => button.textContent).join();
  const look = () => ({
    paired: has("[data-paired]"),
    myTurn: has("[data-my-turn]"),
    pulse: document.querySelector("[data-pulsed]")?.id,
    offer: offer(),
  });
  const buzz = (pattern) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);
  let was;

  page.classList.toggle("covered", kept.tab.get("covered") === "true");
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-cover]")) kept.tab.set("covered", page.classList.toggle("covered"));
  });

  document.addEventListener("live:update", () => {
    const now = look();
    was ??= now;
    // A paired phone is owed one of its seat's own streams, in place of a guest's.
    if (now.paired !== was.paired) live.connect();
    if (now.myTurn && !was.myTurn) buzz(120);
    if (now.pulse && now.pulse !== was.pulse) buzz([40, 60, 40]);
    if (now.offer && now.offer !== was.offer) document.dispatchEvent(new Event("act:wait"));
    was = now;
  });
})();
