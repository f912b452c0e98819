// Keeps an open page abreast of the campaign, by asking a small question now and then.

const IDLE_MS = 10_000;
const FIRST_MS = 250;

/**
 * Calls `onChange(movedOn)` when the #next-step card is out of date; `movedOn` means a new phase.
 * A page that waits for the turn asks at once, then less and less often. Returns a way to
 * start that afresh.
 */
export function watchPulse(onChange) {
  const nextStep = () => document.getElementById("next-step").dataset;
  let timer;

  function askIn(delay) {
    clearTimeout(timer);
    if (nextStep().stage !== "finished") timer = setTimeout(() => ask(delay), delay);
  }

  async function ask(waited) {
    askIn(Math.min(waited * 1.15, IDLE_MS));
    if (document.hidden) return;
    const shown = nextStep().pulse;
    const now = await fetch(nextStep().pulseUrl).then((reply) => reply.json()).catch(() => null);
    const overtaken = shown !== nextStep().pulse;
    if (now && !overtaken && now.pulse !== shown) onChange(now.moment !== nextStep().moment);
  }

  const restart = () => askIn("waiting" in nextStep() ? FIRST_MS : IDLE_MS);
  document.addEventListener("visibilitychange", () => ask(IDLE_MS));
  restart();
  return restart;
}
