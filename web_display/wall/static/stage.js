// What the wall and the overlay share: fitting the stage to the screen, and showing a pulse.
// After each update it raises "stage:change", whose detail says what happened, if anything.
"use strict";

(() => {
  const page = document.documentElement;
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const read = () => ({ ...document.getElementById("stage").dataset, lang: document.getElementById("stage").lang });
  const all = (selector) => [...document.querySelectorAll(selector)];
  let before = read();
  let spreading = null;

  function fit() {
    document.dispatchEvent(new CustomEvent("stage:fitting"));
    fitText();
    const rows = all(".places");
    const across = (row) => row.children.length * 1.125 + row.querySelectorAll(".extra, .rolled").length * 0.3;
    const widths = rows.map((row) => Math.min(row.clientWidth / across(row), (row.clientHeight * 128) / 296));
    rows.forEach((row, n) => row.style.setProperty("--card", `${widths[n]}px`));
  }

  function showPulse() {
    page.classList.add("pulsing");
    const spread = still.matches ? {} : { transform: [0.05, 1.3, 3].map((size) => `scale(${size})`) };
    const wave = document.getElementById("wave");
    if (spreading) spreading.cancel();
    spreading = wave.animate({ opacity: [1, 0.9, 0], ...spread }, { duration: 1400, easing: "ease-out" });
    spreading.onfinish = () => page.classList.remove("pulsing");

    const fade = { opacity: [1, 0.15, 1] };
    const shimmer = { transform: ["1", "0, 1.08", "1, 1.08", "0, 1.08", "1, 1.08", "0, 1.04", "1"].map((size) => `scale(${size})`) };
    all(".place:not(.locked) > .back").forEach(({ parentNode: place }) => {
      place.animate(still.matches ? fade : shimmer, { duration: 1400, delay: Math.random() * 300, easing: "ease-in-out" });
    });
  }

  // What happened while the page was out of touch is not played late.
  let missed = false;
  document.addEventListener("visibilitychange", () => (missed = true));
  new MutationObserver(() => (missed = missed || page.classList.contains("stale"))).observe(page, { attributeFilter: ["class"] });

  function happened(now) {
    const sameHand = now.hand === before.hand;
    const pulsed = sameHand && Number(now.pulses) > Number(before.pulses);
    if (missed) return "missed";
    if (pulsed) return now.shifted ? "pulse" : "deal"; // a roll of the dice may shift nothing
    if (now.countdown && now.countdown !== before.countdown) return "tick";
    if (now.phase !== before.phase && all("#headline.win").length) return "win";
    return !sameHand && now.phase !== "lobby" ? "deal" : null;
  }

  document.addEventListener("live:update", () => {
    const now = read();
    if (now.lang !== before.lang) return location.reload();
    const detail = happened(now);
    document.dispatchEvent(new CustomEvent("stage:change", { detail }));
    fit();
    if (detail === "pulse") showPulse();
    before = now;
    missed = false;
  });

  document.addEventListener("stage:fit", fit);
  window.addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  fit();
})();
