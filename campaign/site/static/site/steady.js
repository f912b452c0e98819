// The second half of a double tap lands on whatever has been drawn since: Not ready after Ready,
// Resume after Pause, the next turn's End the turn. So [data-steady] buttons rest after a press.

const REST_MS = 1200;
const KEY = "steady-until";
const buttons = () => document.querySelectorAll("[data-steady]");

function rest() {
  const left = sessionStorage.getItem(KEY) - Date.now();
  if (left <= 0) return;
  const disable = (disabled) => buttons().forEach((button) => (button.disabled = disabled));
  const redrawn = new MutationObserver(() => disable(true));
  redrawn.observe(document.body, { childList: true, subtree: true });
  disable(true);
  setTimeout(() => {
    redrawn.disconnect();
    disable(false);
  }, Math.min(left, REST_MS));
}

document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.matches("[data-steady]")) return;
  sessionStorage.setItem(KEY, Date.now() + REST_MS);
  setTimeout(rest); // a button that is disabled now would be left out of its own form
});
rest();
