// The buttons under the prompt: the board's question, or whatever OK would do.

import { app } from "../app.js";
import { openReplay } from "../dialogs/replay.js";
import { button, el } from "../dom.js";
import { icon } from "../icons.js";
import { capital } from "../words.js";
import { die } from "./dice.js";

const GO_ON = { roll: "Roll", draw: "Draw a card", "play it": "Play it" };
const goBack = () => app.sendHere({ do: "press", button: "back" });
// If the dice have just rolled by themselves, the refusal is no news.
const goOn = () => app.connection.send({ do: "press", button: "ok", ply: app.position.ply });

const refusable = ({ back }) => back && back !== "previous" && !back.startsWith("hold");

function choices({ question, buttons }) {
  const ofDice = question.choices.filter((label) => label.length === 1).length > 1;
  const answers = question.choices.map((label, index) => {
    const choose = () => app.sendHere({ do: "choose", index, label });
    if (ofDice && label.length === 1) return button("face", choose, die(label));
    return button(index === question.selected && !ofDice ? "primary" : "plain", choose, capital(label));
  });
  const back = refusable(buttons) && button("quiet", goBack, capital(buttons.back));
  const text = !question.implied && el("p.question", {}, question.text);
  return [
    text,
    el(
      answers.length > 3 && !ofDice ? "div.choices.many" : "div.choices",
      { role: "group", "aria-label": question.text },
      answers,
      back,
    ),
  ];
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

export function answers(hand) {
  const { scene } = app;
  // What the board offers for a piece in the air is meant for real hands, which may have pushed its victim off.
  if (hand.held)
    return el(
      "div.choices",
      {},
      button("plain", () => hand.putBack(), "Put it back"),
    );
  if (app.refusing) return null;
  const nothingToChoose = !scene.question || (scene.question.choices.length === 1 && !refusable(scene.buttons));
  if (scene.phase === "over" && nothingToChoose) return afterwards(scene);
  if (scene.question) return choices(scene);
  // Simulated hands play for the computer unasked.
  const label = !(app.catalogue.simulated && scene.buttons.ok === "play it") && GO_ON[scene.buttons.ok];
  return label && el("div.choices", {}, button("primary", goOn, label));
}
