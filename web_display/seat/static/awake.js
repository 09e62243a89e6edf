// Keeps the screen on while its player is in a match.
//
// A page on plain HTTP has no wake lock, but a browser keeps the screen on for a playing video.
// Chrome wants it to be large, Firefox wants a sound track, and Safari wants it neither muted nor
// looped. So awake.mp4 is black and silent, lies unseen behind the page, and is wound back by hand.
// It was made with:
//   ffmpeg -f lavfi -i color=s=64x64:r=1 -f lavfi -i anullsrc=r=22050:cl=mono -t 10 \
//     -pix_fmt yuv420p -profile:v baseline -bsf:v filter_units=remove_types=6 -bitexact \
//     -movflags +faststart awake.mp4
"use strict";

(() => {
  const IDLE_MS = 10 * 60 * 1000; // with no news for so long, the table has been left
  const video = document.getElementById("awake");
  let idle;

  // Only Safari needs the sound on. Where it can, it mixes that with the player's music.
  video.muted = !("webkitPresentationMode" in video);
  if (navigator.audioSession) navigator.audioSession.type = "ambient";

  function follow() {
    clearTimeout(idle);
    if (!document.querySelector("[data-playing]")) return video.pause();
    // Safari refuses until the page has been tapped, and each tap tries again.
    if (video.paused) video.play().catch(() => {});
    idle = setTimeout(() => video.pause(), IDLE_MS);
  }

  video.addEventListener("timeupdate", () => {
    if (video.currentTime > video.duration - 2) video.currentTime = 0;
  });
  document.addEventListener("live:update", follow);
  document.addEventListener("click", follow);
})();
