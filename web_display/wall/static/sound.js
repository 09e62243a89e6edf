// The wall's sounds, synthesised, and the button that mutes them.
"use strict";

const sound = (() => {
  const audio = new AudioContext();
  const button = document.getElementById("mute");
  let muted = kept.browser.get("muted") === "yes";
  let allowed = audio.state === "running";

  function label() {
    button.dataset.ownSound = muted ? "muted" : allowed ? "on" : "blocked";
  }

  function tone(type, from, to, start, seconds, volume) {
    const at = audio.currentTime + start;
    const wave = new OscillatorNode(audio, { type });
    const level = new GainNode(audio, { gain: 0 });
    wave.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
    level.gain.setValueAtTime(0, at).linearRampToValueAtTime(volume, at + 0.015);
    level.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    wave.connect(level).connect(audio.destination);
    wave.start(at);
    wave.stop(at + seconds);
  }

  const chime = (notes, gap, seconds, volume) =>
    notes.forEach((note, n) => tone("triangle", note, note, n * gap, seconds, volume));

  const SOUNDS = {
    pulse() {
      tone("sine", 150, 38, 0, 1.6, 0.55);
      // A television's speakers have no bass, so the fall is doubled higher up.
      tone("sawtooth", 520, 65, 0, 1.2, 0.12);
      tone("sawtooth", 527, 67, 0, 1.2, 0.12);
      chime([1319, 1568, 1976, 1760, 2349, 2637], 0.11, 0.7, 0.05);
    },
    tick: () => chime([880], 0, 0.14, 0.25),
    deal: () => [0, 1, 2, 3].forEach((n) => tone("triangle", 900, 180, n * 0.09, 0.07, 0.2)),
    win: () => chime([392, 523, 659, 784], 0.12, 0.9, 0.16),
  };

  function play(name) {
    if (muted || !allowed) return;
    audio.resume();
    SOUNDS[name]();
  }

  // A browser stays silent until the page has been touched, unless it is a kiosk.
  const wake = () => allowed || audio.resume();
  document.addEventListener("click", wake);
  document.addEventListener("keydown", wake);

  audio.onstatechange = () => {
    allowed = allowed || audio.state === "running";
    label();
  };

  button.addEventListener("click", () => {
    if (muted || allowed) muted = !muted;
    kept.browser.set("muted", muted ? "yes" : "no");
    label();
  });

  label();
  return { play };
})();
