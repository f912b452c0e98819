// The orders page follows the turn, but never reloads under somebody who is choosing.

import { watchPulse } from "./pulse.js";

watchPulse((movedOn) => {
  if (movedOn || "waiting" in document.getElementById("next-step").dataset) location.replace(location.pathname);
});
