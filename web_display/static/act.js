// Posts what a button or form marked data-post asks for, once, and shows any refusal.
"use strict";

(() => {
  const GUARD_MS = 450; // longer than a double tap
  const page = document.documentElement;
  const answer = document.getElementById("answer");
  const question = document.getElementById("question");
  let queue = Promise.resolve();
  let guards = 0;
  let fading;

  // randomUUID needs a secure context, which plain http on a LAN is not.
  const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  function tell(text, good = false) {
    answer.textContent = text;
    answer.classList.toggle("good", good);
    answer.hidden = !text;
    clearTimeout(fading);
    fading = setTimeout(() => (answer.hidden = true), good ? 2500 : 7000);
  }

  function guard(done) {
    page.toggleAttribute("data-busy", ++guards > 0);
    done.then(() => setTimeout(() => page.toggleAttribute("data-busy", --guards > 0), GUARD_MS));
  }

  function read(control) {
    const body = JSON.parse(control.dataset.body || "{}");
    for (const field of control.elements || []) {
      if (!field.name || (field.type === "radio" && !field.checked)) continue;
      if (Array.isArray(body[field.name])) {
        if (field.checked) body[field.name].push(Number(field.value));
      } else if (field.type === "checkbox") {
        body[field.name] = field.checked;
      } else if (field.type === "number" || "number" in field.dataset) {
        body[field.name] = field.value === "" ? null : Number(field.value);
      } else {
        body[field.name] = field.value;
      }
    }
    return { ...body, id: newId(), token: control.closest("[data-token]")?.dataset.token };
  }

  async function send(control, url, body) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), 8000);
    const headers = { "Content-Type": "application/json" };
    try {
      const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal: timeout.signal });
      const reply = await response.json();
      // The page is out of date about who it is, as after a new PIN.
      if (response.status === 403 && control.closest("[data-stream]")) live.connect();
      if (!response.ok) return tell(reply.error);
    } catch {
      return tell(answer.dataset.unreachable);
    }
    tell(control.dataset.done || "", true);
    control.reset?.();
    if ("reload" in control.dataset) location.reload();
  }

  function confirmed(control) {
    question.querySelector("p").textContent = control.dataset.ask;
    question.querySelector("[value=yes]").textContent = control.textContent;
    question.returnValue = "";
    question.showModal();
    guard(Promise.resolve());
    return new Promise((resolve) => (question.onclose = () => resolve(question.returnValue === "yes")));
  }

  async function act(control) {
    // Several cards may be tapped in quick succession. Anything else waits for the page to catch up.
    if ("toggle" in control.dataset ? "ownTapped" in control.dataset : guards) return;
    // Read now: the order is for the table as it looked when the finger came down.
    const [url, body] = [control.dataset.post, read(control)];
    const table = control.closest("[data-token]")?.dataset;
    const hand = table?.hand;
    if (control.dataset.ask && !(await confirmed(control))) return;
    // Voiding a hand and the like are still meant if others have moved while the question was up.
    if ("anyTurn" in control.dataset && table.hand === hand) body.token = table.token;
    control.dataset.ownTapped = "";
    queue = queue.then(() => send(control, url, body));
    queue.then(() => setTimeout(() => delete control.dataset.ownTapped, GUARD_MS));
    guard(queue);
  }

  function showAmounts() {
    for (const form of document.querySelectorAll("form.raise")) {
      form.querySelector(".amount").textContent = form.elements.to.value;
    }
  }

  function dial({ form, dataset }) {
    const to = form.elements.to;
    const wanted = Number(dataset.amount ?? Number(to.value) + Number(dataset.step));
    to.value = Math.max(to.min, Math.min(to.max, wanted));
    showAmounts();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (target === answer) tell("");
    if (!button) return;
    if (button.dataset.post) act(button);
    if (button.dataset.amount || button.dataset.step) dial(button);
    if (button.dataset.cookie) {
      document.cookie = `${button.dataset.cookie}; path=/; max-age=31536000; samesite=lax`;
      location.reload();
    }
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.post) return;
    event.preventDefault();
    act(event.target);
  });
  document.addEventListener("input", showAmounts);
  document.addEventListener("live:update", showAmounts);
  // A page says this when new buttons have just appeared under the thumb.
  document.addEventListener("act:wait", () => guard(Promise.resolve()));
})();
