// Posts what a button or form marked data-post asks for, and says what became of it.
"use strict";

(() => {
  const GUARD_MS = 450; // longer than a double tap
  const SLOW_MS = 400;
  const CATCH_UP_MS = 4000;
  const RETRY_MS = 1000;
  const PERSIST_MS = 10000; // an order later than this is sent only if the player still wants it
  const FADE_MS = { good: 2500, bad: 7000 };
  const page = document.documentElement;
  const answer = document.getElementById("answer");
  const question = document.getElementById("question");
  let queue = Promise.resolve();
  const waiting = []; // the orders in the queue, the one being sent first
  let news = []; // what became of each order since the queue was last empty
  let progress = "";
  let guards = 0;
  let fading;

  // randomUUID needs a secure context, which plain http on a LAN is not.
  const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  function tell(text, kind) {
    answer.textContent = text;
    answer.className = kind;
    answer.hidden = !text;
    clearTimeout(fading);
    if (kind in FADE_MS) fading = setTimeout(() => (answer.hidden = true), FADE_MS[kind]);
  }

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const about = (label, sentence) => sentence.replace("{}", () => label);

  function labelOf(control) {
    const button = control.elements ? [...control.elements].find((each) => each.type === "submit") : control;
    return (button.dataset.label || button.getAttribute("aria-label") || button.textContent).trim().replace(/\s+/g, " ");
  }

  function showNews() {
    const look = progress ? "waiting" : news.every(({ good }) => good) ? "good" : "bad";
    const next = progress ? waiting.slice(1).map(({ label }) => about(label, answer.dataset.next)) : [];
    tell([...new Set(news.map(({ text }) => text)), progress, ...next].join(" ").trim(), look);
  }

  function report(text, good = false) {
    if (text) news.push({ text, good });
    showNews();
  }

  function showProgress(text) {
    progress = text;
    showNews();
  }

  function guard(done) {
    page.toggleAttribute("data-busy", ++guards > 0);
    done.then(() => setTimeout(() => page.toggleAttribute("data-busy", --guards > 0), GUARD_MS));
  }

  function read(control) {
    const body = JSON.parse(control.dataset.body || "{}");
    for (const field of control.elements || []) {
      if (!field.name || field.disabled || (field.type === "radio" && !field.checked)) continue;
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

  // The table's reply, or nothing if there is no telling whether it heard.
  async function post(url, body) {
    const reply = await sealed.postJson(url, body).catch(() => null);
    // A busy table did nothing with this try, but may have acted on an earlier one.
    return reply?.status === 503 ? null : reply;
  }

  // Every try has the same id, and the table acts on an id once.
  async function retry({ label, url, body }) {
    do {
      showProgress(about(label, answer.dataset.trying));
      for (const end = Date.now() + PERSIST_MS; Date.now() < end; ) {
        const reply = await post(url, body);
        if (reply) return reply;
        await pause(RETRY_MS);
      }
      showProgress("");
    } while (await confirmed(about(label, question.dataset.unanswered), question.dataset.again, "primary"));
  }

  // A move tapped behind a choice of cards is for those cards, which only the table's next page
  // names. It is sent as that page has it, unless the game has moved on.
  async function catchUp(order) {
    const { control, url, body } = order;
    const fresh = new Promise((resolve) => document.addEventListener("live:update", resolve, { once: true }));
    live.connect();
    if (!(await Promise.race([fresh, pause(CATCH_UP_MS)]))) return false;
    const offered = control.isConnected && !control.disabled && control.dataset.post === url;
    if (!offered || read(control).token !== body.token) return false;
    Object.assign(order, { body: read(control), label: labelOf(control) });
    return true;
  }

  // Returns whether the order is known to have gone through.
  async function send(order) {
    if (order.dropped || (order.behind && !(await catchUp(order)))) {
      report(about(order.label, answer.dataset.unsent));
      return false;
    }
    const { control, label } = order;
    const slow = setTimeout(() => showProgress(about(label, answer.dataset.sending)), SLOW_MS);
    const first = await post(order.url, order.body);
    clearTimeout(slow);
    const reply = first || (await retry(order));
    // An answer that is late, or one of several, has to say which order it is for.
    const named = !first || progress || news.length;
    progress = "";
    // The page is out of date about who it is, as after a new PIN, or has missed some frames.
    if (reply && (reply.status === 403 || !first)) live.connect();
    if (reply?.ok) {
      report(control.dataset.done || (named ? about(label, answer.dataset.arrived) : ""), true);
      control.reset?.();
      if ("stops" in control.dataset) page.classList.add("stopped");
      if ("reload" in control.dataset) location.reload();
    } else if (!reply || (!first && reply.status === 403)) {
      // A sender who is turned away is not told whether an earlier try had acted.
      report(`${about(label, answer.dataset.unknown)} ${reply?.error ?? ""}`);
    } else {
      report(named ? `${about(label, answer.dataset.refused)} ${reply.error}` : reply.error);
    }
    return Boolean(reply?.ok);
  }

  function confirmed(text, yes, look) {
    question.querySelector("p").textContent = text;
    Object.assign(question.querySelector("[value=yes]"), { textContent: yes, className: look });
    question.returnValue = "";
    question.showModal();
    page.toggleAttribute("data-asking", true);
    setTimeout(() => page.toggleAttribute("data-asking", false), GUARD_MS);
    return new Promise((resolve) => (question.onclose = () => resolve(question.returnValue === "yes")));
  }

  // A tap that cannot be taken while another order is on its way must not seem to have been.
  function turnDown(control) {
    if (waiting.length && !waiting.some((order) => order.control === control)) {
      report(about(labelOf(control), answer.dataset.unsent));
    }
  }

  async function act(control) {
    // Several cards may be tapped in quick succession, and one move may wait behind them.
    const toggle = "toggle" in control.dataset;
    const blocked = toggle ? "ownTapped" in control.dataset : guards || waiting.some((order) => !order.toggle);
    if (blocked) return turnDown(control);
    // Read now: the order is for the table as it looked when the finger came down.
    const order = { control, toggle, label: labelOf(control), url: control.dataset.post, body: read(control) };
    order.behind = !toggle && waiting.length > 0;
    const table = control.closest("[data-token]")?.dataset;
    const hand = table?.hand;
    if (control.dataset.ask && !(await confirmed(control.dataset.ask, order.label, "danger"))) return;
    // Voiding a hand and the like are still meant if others have moved while the question was up.
    if ("anyTurn" in control.dataset && table.hand === hand) order.body.token = table.token;
    control.dataset.ownTapped = "";
    if (!waiting.length) news = [];
    waiting.push(order);
    if (progress) showNews();
    queue = queue.then(async () => {
      const done = await send(order);
      waiting.shift();
      // A move counted on the taps before it.
      if (!done) for (const later of waiting) later.dropped ||= later.behind;
      setTimeout(() => delete control.dataset.ownTapped, GUARD_MS);
    });
    guard(Promise.race([queue, pause(SLOW_MS)]));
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
  // A button that is disabled, or guarded against a double tap, gets no click.
  document.addEventListener("pointerup", ({ target, clientX: x, clientY: y }) => {
    if (!waiting.length) return;
    for (const button of document.querySelectorAll("button[data-post], form[data-post] button:not([type])")) {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      const hit = x > left && x < right && y > top && y < bottom && (target.contains(button) || button.contains(target));
      if (hit && (button.disabled || !button.contains(target))) turnDown(button.closest("[data-post]"));
    }
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.post) return;
    event.preventDefault();
    act(event.target);
  });
  document.addEventListener("input", showAmounts);
  document.addEventListener("live:update", () => {
    showAmounts();
    page.classList.toggle("stopped", document.querySelector("[data-stopping]") !== null);
  });
  // A page says this when new buttons have just appeared under the thumb.
  document.addEventListener("act:wait", () => guard(Promise.resolve()));
})();
