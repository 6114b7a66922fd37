// A game's rules, after its pieces at a glance.

import { app, get } from "../app.js";
import { pieceImage } from "../art.js";
import { el } from "../dom.js";
import { key } from "../table/notes.js";
import { capital } from "../words.js";
import { openDialog } from "./dialog.js";
import { folded } from "./fields.js";

export function openRules(name = app.position.game) {
  const game = app.catalogue.games[name];
  const pieces = game.kinds.map((kind) =>
    el("li", {}, pieceImage(name, `1:${kind.name}`), el("span", {}, el("b", {}, capital(kind.name)), kind.moves)),
  );
  openDialog(game.title, "reading").load(async () => {
    const page = new DOMParser().parseFromString(await (await get(`/page/rules/${name}`)).text(), "text/html");
    page.querySelector("h1")?.remove();
    for (const table of page.querySelectorAll("table")) {
      const scroller = el("div.scroller");
      table.replaceWith(scroller);
      scroller.append(table);
    }
    return [
      el("p.aim", {}, game.summary),
      el("ul.kinds", {}, pieces),
      el("article", {}, [...page.body.childNodes]),
      folded("What the lights mean", key(Object.keys(app.catalogue.lights.standard), [])),
    ];
  });
}
