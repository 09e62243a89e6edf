// The phone: its switches, and noticing a pairing, a turn, a pulse or a new card.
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
    request: [...document.querySelectorAll(".request")].pop()?.id,
    scene: ["#lobby", "#evening"].find(has) || document.getElementById("cards")?.dataset.deal,
  });
  const buzz = (pattern) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);
  let was, audio;

  function chime() {
    for (const [n, frequency] of [659, 988].entries()) {
      const at = audio.currentTime + n * 0.13;
      const wave = new OscillatorNode(audio, { frequency });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setTargetAtTime(0.3, at, 0.005).setTargetAtTime(0, at + 0.03, 0.15);
      wave.connect(level).connect(audio.destination);
      wave.start(at);
      wave.stop(at + 1);
    }
  }

  // Marks the cards that came with the latest change to the hand. A deal marks none.
  function markNewCards() {
    const deal = document.getElementById("cards")?.dataset.deal;
    const places = [...document.querySelectorAll(".place")];
    const before = JSON.parse(kept.tab.get("draws") || "{}");
    const draws = Object.fromEntries(places.map(({ id, dataset }) => [id, dataset.draw]));
    let fresh = [];
    if (deal && deal === before.deal) {
      fresh = Object.keys(draws).filter((id) => draws[id] !== before.draws[id]);
      if (!fresh.length) fresh = before.fresh;
    }
    for (const place of places) place.toggleAttribute("data-own-new", fresh.includes(place.id));
    kept.tab.set("draws", JSON.stringify({ deal, draws, fresh }));
  }

  page.classList.toggle("covered", kept.tab.get("covered") === "true");
  for (const name of ["chiming", "declined"]) page.classList.toggle(name, kept.browser.get(name) === "true");
  document.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-switch]")?.dataset.switch;
    if (name) kept.browser.set(name, page.classList.toggle(name));
    // A browser lets a page make sound only once a tap has started its audio.
    if (page.classList.contains("chiming")) {
      (audio ??= new AudioContext()).resume();
      if (name === "chiming") chime();
    }
    if (target.closest("[data-cover]")) kept.tab.set("covered", page.classList.toggle("covered"));
  });

  document.addEventListener("live:update", () => {
    const now = look();
    was ??= now;
    // A paired phone is owed one of its seat's own streams, in place of a guest's.
    if (now.paired !== was.paired) live.connect();
    // A page that was left scrolled would hide the new hand, or someone who is asking for a seat.
    if (now.scene !== was.scene || (now.request && now.request !== was.request)) scrollTo(0, 0);
    if (now.myTurn && !was.myTurn) {
      buzz(120);
      if (audio?.state === "running" && page.classList.contains("chiming")) chime();
    }
    if (now.pulse && now.pulse !== was.pulse) buzz([40, 60, 40]);
    if (now.offer && now.offer !== was.offer) document.dispatchEvent(new Event("act:wait"));
    was = now;
    markNewCards();
  });
})();
