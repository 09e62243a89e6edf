// What the wall has beyond its stage: sounds, faults that take turns, the rail and the way to join.
"use strict";

(() => {
  const FRAME_MS = 30000;
  const FAULTS_MS = 6000;
  const FAULTS_AT_ONCE = 2;
  // What a crowded rail leaves out, least needed first. rail.css hides each of these.
  const CAN_OMIT = ["chart", "names", "turn", "meanings", "uses"];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const has = (selector) => all(selector).length > 0;
  let faultTurns = 0;

  function arrange() {
    document.body.classList.toggle("unconfigured", has("#setup"));
    document.body.classList.toggle("inviting", has("#join img"));
    document.body.classList.toggle("gathering", has("#join img") && has("[data-gathering]"));
    const faults = all("#faults li");
    const behind = faults.length - ((faultTurns * FAULTS_AT_ONCE) % faults.length);
    faults.forEach((fault, n) => fault.classList.toggle("waiting", (n + behind) % faults.length >= FAULTS_AT_ONCE));
  }

  function railSpills(rail) {
    const floor = rail.getBoundingClientRect().bottom - parseFloat(getComputedStyle(rail).paddingBottom);
    return all("#rail > *, #log li:first-child").some((part) => part.getBoundingClientRect().bottom > floor + 1);
  }

  // How much the rail holds depends on the game, the language and the screen, so it is measured.
  function fitRail() {
    const rail = document.getElementById("rail");
    for (let count = 0; rail && count <= CAN_OMIT.length; count++) {
      rail.dataset.ownOmits = CAN_OMIT.slice(0, count).join(" ");
      if (!railSpills(rail)) break;
    }
  }

  function layOut() {
    arrange();
    document.dispatchEvent(new CustomEvent("stage:fit"));
  }

  // Faults take turns, so that each is seen and the table keeps its room.
  function turnFaults() {
    faultTurns++;
    if (has("#faults .waiting")) layOut();
  }

  // A kiosk starts before the network does, and the Pi's address can change.
  // Behind a proxy, only the page may know the address that it was opened at.
  async function refreshFrame() {
    const answer = await fetch(`/wall/frame?at=${encodeURIComponent(location.origin)}`).catch(() => null);
    if (!answer || !answer.ok) return;
    live.morph(document.getElementById("frame"), await answer.text());
    layOut();
  }

  document.addEventListener("stage:fitting", fitRail);
  document.addEventListener("stage:change", ({ detail }) => {
    arrange();
    if (detail === "missed") refreshFrame();
    else if (detail) sound.play(detail);
  });

  // Browsers offer this on localhost only, which covers a laptop plugged into the television.
  const stayAwake = () => navigator.wakeLock && navigator.wakeLock.request("screen").catch(() => null);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  setInterval(refreshFrame, FRAME_MS);
  setInterval(turnFaults, FAULTS_MS);
  layOut();
  refreshFrame();

  // The warning stays in a browser that cannot run this far, or whose styles are older than
  // these: break-spaces came in the release before Chromium 77.
  if (CSS.supports("white-space", "break-spaces")) document.getElementById("too-old").remove();
})();
