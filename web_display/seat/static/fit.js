// Keeps the buttons clear of the cards, the total and the credits, whatever the size of the text.
// The cards shrink first. If that is not enough, the buttons follow them and the page scrolls.
"use strict";

(() => {
  const LEAST_CARD_PX = 34; // the value on a narrower card cannot be read
  const page = document.documentElement;

  // How far the essentials reach past the room that they have, with the page at its top.
  function excess() {
    const dock = document.getElementById("moves");
    const docked = dock && getComputedStyle(dock).position === "sticky";
    const essentials = document.getElementById("essentials");
    const margins = 2 * parseFloat(getComputedStyle(essentials.parentElement).paddingTop);
    return essentials.offsetHeight + margins + (docked ? dock.offsetHeight : 0) - page.clientHeight;
  }

  function fit() {
    // The keyboard takes half of the screen, and the field being typed in must not move.
    if (document.activeElement.matches("input") || !document.getElementById("essentials")) return;
    page.classList.remove("cramped");
    page.style.setProperty("--fit", 1);
    const card = document.querySelector("#cards .card");
    const over = excess();
    if (!card || over <= 0) return;
    const [wanted, least] = [1 - over / card.offsetHeight, LEAST_CARD_PX / card.offsetWidth];
    page.style.setProperty("--fit", Math.min(1, Math.max(wanted, least)));
    page.classList.toggle("cramped", wanted < least);
  }

  document.addEventListener("live:update", fit);
  const unfolded = ({ target }) => {
    fit();
    // Docked buttons are in sight already, and scrolling would only take the cards away.
    const dock = target.open && target.closest("#moves");
    if (dock && getComputedStyle(dock).position !== "sticky") target.scrollIntoView({ block: "nearest" });
  };
  document.addEventListener("toggle", unfolded, true);
  document.addEventListener("focusout", () => setTimeout(fit, 500));
  window.addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
})();
