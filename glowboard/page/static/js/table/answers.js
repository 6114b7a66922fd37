// The buttons under the prompt: the board's question, or whatever OK would do.

import { app } from "../app.js";
import { openReplay } from "../dialogs/replay.js";
import { button, el } from "../dom.js";
import { icon } from "../icons.js";
import { capital } from "../words.js";
import { die } from "./dice.js";

const GO_ON = { roll: "Roll", draw: "Draw a card", "play it": "Play it" };
const press = (name) => app.sendHere({ do: "press", button: name });

function choices({ question, buttons }) {
  const ofDice = question.choices.filter((label) => label.length === 1).length > 1;
  const answers = question.choices.map((label, index) => {
    const choose = () => app.sendHere({ do: "choose", index, label });
    if (ofDice && label.length === 1) return button("face", choose, die(label));
    return button(index === question.selected && !ofDice ? "primary" : "plain", choose, capital(label));
  });
  const refusable = buttons.back && buttons.back !== "previous" && !buttons.back.startsWith("hold");
  const back = refusable && button("quiet", () => press("back"), capital(buttons.back));
  const text = question.text !== app.scene.prompt && el("p.question", {}, question.text);
  return [text, el("div.choices", { role: "group", "aria-label": question.text }, answers, back)];
}

function afterwards({ number }) {
  const again = () => app.sendHere({ do: "start", game: app.position.game, options: app.position.options });
  return el(
    "div.choices",
    {},
    button("primary", again, "Play again"),
    number && button("plain", () => openReplay(number), icon("chart"), "Look back"),
  );
}

export function answers() {
  const { scene } = app;
  if (scene.phase === "over" && [undefined, "Play again?"].includes(scene.question?.text)) return afterwards(scene);
  if (scene.question) return choices(scene);
  // Simulated hands play for the computer unasked.
  const label = !(app.catalogue.simulated && scene.buttons.ok === "play it") && GO_ON[scene.buttons.ok];
  return label && el("div.choices", {}, button("primary", () => press("ok"), label));
}
