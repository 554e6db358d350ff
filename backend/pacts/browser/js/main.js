// The one door for Python. Arguments and answers are JSON strings, which cross far faster than objects.

import { activity, beginAction, described, hadEffect } from "./activity.js";
import { capture } from "./capture.js";
import { adopt } from "./changes.js";
import { nextFrame } from "./clock.js";
import { asJson } from "./dom.js";
import { beforeKey, blur, choose, focus, pick, readBack, selectOptions, sliderState, tookKey } from "./fields.js";
import { aim, dropPoint, frameOrigin, isRedrawnAt } from "./gates.js";
import { DOCUMENT_ID, GoneError, nodeWith } from "./ids.js";
import "./notices.js";
import { drawn, outline, patches, placeOf, spots } from "./pixels.js";
import { pictures } from "./pictures.js";
import { arm, disarm, swallow, whilePressed } from "./press.js";
import { clearStored, shiftDate, store, stored } from "./site.js";
import { scroll, sweepStep, turnList } from "./scrolling.js";
import { changed, isWired, settle, stopWaiting } from "./settling.js";
import { pointing } from "./teaching.js";
import { traits } from "./traits.js";

/** @type {Record<string, (given: any) => unknown>} */
export const CALLS = {
  ...{ capture, traits, drawn, outline, patches, placeOf, spots, pictures },
  ...{ settle, changed, isWired, stopWaiting, beginAction, hadEffect },
  ...{ aim, arm, whilePressed, swallow, disarm, frameOrigin, dropPoint, isRedrawnAt },
  ...{ focus, blur, readBack, beforeKey, selectOptions, choose, pick, sliderState, scroll, sweepStep, turnList },
  ...{ stored, store, clearStored, shiftDate, nextFrame, pointing, tookKey },
};

/**
 * @param {string} name
 * @param {string} argument
 */
async function call(name, argument) {
  const given = JSON.parse(argument);
  if (given.document && given.document !== DOCUMENT_ID) return asJson({ gone: true });
  if (activity.fault) return asJson({ fault: activity.fault });
  try {
    return asJson({ result: (await CALLS[name](given)) ?? null });
  } catch (error) {
    if (error instanceof GoneError) return asJson({ gone: true });
    if (error instanceof DOMException && error.name === "SyntaxError") return asJson({ badSelector: error.message });
    return asJson({ fault: described(error) });
  }
}

// On the document, because a popup keeps its first, empty window when its real page arrives.
Object.defineProperty(document, Symbol.for("pacts"), { value: { call, adopt, element: nodeWith } });
