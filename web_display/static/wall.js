// Turns changes in the wall's state into things to see and hear.
"use strict";

(() => {
  const FRAME_MS = 30000;
  const page = document.documentElement;
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const read = () => ({ ...document.getElementById("stage").dataset, lang: document.getElementById("stage").lang });
  let before = read();

  function showPulse() {
    sound.play("pulse");
    page.classList.add("pulsing");
    const spread = still.matches ? {} : { scale: [0.05, 1.3, 3] };
    const wave = document.getElementById("wave");
    wave.getAnimations().forEach((earlier) => earlier.cancel());
    wave.animate({ opacity: [1, 0.9, 0], ...spread }, { duration: 1400, easing: "ease-out" }).onfinish = () =>
      page.classList.remove("pulsing");

    const fade = { opacity: [1, 0.15, 1] };
    const shimmer = { scale: ["1 1", "0 1.08", "1 1.08", "0 1.08", "1 1.08", "0 1.04", "1 1"] };
    document.querySelectorAll(".place:not(.locked):has(.back)").forEach((place) => {
      place.animate(still.matches ? fade : shimmer, { duration: 1400, delay: Math.random() * 300, easing: "ease-in-out" });
    });
  }

  // A kiosk starts before the network does, and the Pi's address can change.
  async function refreshFrame() {
    const answer = await fetch("/wall/frame").catch(() => null);
    if (answer?.ok) live.morph(document.getElementById("frame"), await answer.text());
  }

  // What happened while the wall was out of touch is not played late.
  let missed = false;
  document.addEventListener("visibilitychange", () => (missed = true));
  new MutationObserver(() => (missed ||= page.classList.contains("stale"))).observe(page, { attributeFilter: ["class"] });

  document.addEventListener("live:update", () => {
    const now = read();
    if (now.lang !== before.lang) return location.reload();
    const sameHand = now.hand === before.hand;
    if (missed) refreshFrame();
    else if (sameHand && Number(now.pulses) > Number(before.pulses)) showPulse();
    else if (now.countdown && now.countdown !== before.countdown) sound.play("tick");
    else if (now.phase !== before.phase && document.querySelector("#headline.win")) sound.play("win");
    else if (!sameHand && now.phase !== "lobby") sound.play("deal");
    before = now;
    missed = false;
  });

  // Browsers offer this on localhost only, which covers a laptop plugged into the television.
  const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => null);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  setInterval(refreshFrame, FRAME_MS);
})();
