// The one door for Python. Arguments and answers are JSON strings, which cross far faster than objects.

const CALLS = {
  look,
  count,
  pageText,
  messages,
  settle,
  stopWaiting,
  changed,
  beginAction,
  hadEffect,
  aim,
  arm,
  whilePressed,
  disarm,
  frameOrigin,
  dropPoint,
  isRedrawnAt,
  focus,
  blur,
  readBack,
  beforeKey,
  selectOptions,
  choose,
  pick,
  sliderState,
  segments,
  scroll,
  sweepStep,
  hoverHolder,
  intruderExit,
  closedDetails,
  fingerprint,
  frameSelector,
  survey,
  surfaces,
  drawn,
  placeOf,
  spots,
  scene,
  markup,
  patches,
  outline,
};

let readAt = -1;

// On the document, because a popup keeps its first, empty window when its real page arrives.
Object.defineProperty(document, Symbol.for("pacts"), {
  value: {
    async call(name, argument) {
      // Evidence is taken straight after the look that found its element, and may use what that read.
      if (name !== "fingerprint" || readAt !== domVersion()) forget();
      readAt = domVersion();
      calls++;
      const given = JSON.parse(argument);
      if (given.id && name !== "aim" && name !== "readBack" && !judged.has(given.id))
        return JSON.stringify({ gone: true });
      try {
        return JSON.stringify({ result: (await CALLS[name](given)) ?? null });
      } catch (error) {
        if (error instanceof DOMException && error.name === "SyntaxError")
          return JSON.stringify({ badSelector: error.message });
        throw error;
      }
    },
    element: elementWith,
    adopt,
  },
});
