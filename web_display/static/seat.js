// The phone: covering the cards, and noticing a pairing or a turn.
"use strict";

(() => {
  const page = document.documentElement;
  const has = (selector) => document.querySelector(selector) !== null;
  const offer = () => [...document.querySelectorAll("#moves button[id]")].map((button) => button.textContent).join();
  let [paired, myTurn, offered] = [has("[data-paired]"), has("[data-my-turn]"), offer()];

  page.classList.toggle("covered", sessionStorage.covered === "true");
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-cover]")) sessionStorage.covered = page.classList.toggle("covered");
  });

  document.addEventListener("live:update", () => {
    // A paired phone is owed one of its seat's own streams, in place of a guest's.
    if (paired !== has("[data-paired]")) live.connect();
    if (!myTurn && has("[data-my-turn]") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    if (offer() && offer() !== offered) document.dispatchEvent(new Event("act:wait"));
    [paired, myTurn, offered] = [has("[data-paired]"), has("[data-my-turn]"), offer()];
  });

  // A picture lost to a gap in the Wi-Fi is fetched again, for as long as its card is held.
  const fetchAgain = ({ target }) => {
    if (target.matches?.(".face img")) setTimeout(() => target.isConnected && target.setAttribute("src", target.getAttribute("src")), 1000);
  };
  document.addEventListener("error", fetchAgain, true);
})();
