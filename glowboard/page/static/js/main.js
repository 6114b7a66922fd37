// Joins the parts of the page to the board.

import { app, getJson } from "./app.js";
import { liveBoard } from "./board/live.js";
import { Connection } from "./connection.js";
import { openCamera } from "./dialogs/camera.js";
import { openMenu } from "./dialogs/menu.js";
import { openNewGame } from "./dialogs/new-game.js";
import { openRules } from "./dialogs/rules.js";
import { button, el, fill } from "./dom.js";
import { icon } from "./icons.js";
import { speak } from "./speech.js";
import { coach } from "./table/coach.js";
import { drawLog } from "./table/log.js";
import { drawNotes } from "./table/notes.js";
import { drawSeats } from "./table/seats.js";
import { tools } from "./table/tools.js";
import { capital } from "./words.js";

const part = (id) => document.getElementById(id);
let coming = null;
let fresh = false;

function door(name, label, open, look = "quiet") {
  const element = button(`${look}.${name}`, () => open(), icon(name), el("span", {}, label));
  element.setAttribute("aria-label", label);
  return element;
}

function drawTitle() {
  document.title = `${app.game.title} · Glowboard`;
  part("title").textContent = app.game.title;
  document.body.classList.remove("starting");
  Object.assign(document.body.dataset, { game: app.position.game, ply: app.position.ply, phase: app.scene.phase });
}

function build() {
  const { hand, draw } = liveBoard(part("stage"));
  const watchers = [
    drawTitle,
    draw,
    () => drawSeats(part("seats"), app.position, app.scene),
    coach(part("coach"), hand),
    tools(part("tools")),
    () => drawNotes(part("notes"), hand),
    () => drawLog(part("log")),
    speak,
  ];
  for (const watcher of watchers) app.watchers.add(watcher);
}

/** Once for each connection, since the board may have been started anew with other hardware. */
async function learnBoard() {
  fresh = true;
  try {
    app.catalogue = await getJson("/page/catalogue");
  } catch {
    fresh = false;
    return;
  }
  fill(
    part("doors"),
    app.catalogue.camera && door("camera", "Camera", openCamera),
    door("book", "Rules", openRules),
    door("plus", "New game", openNewGame, "plain"),
    door("menu", "Menu", openMenu),
  );
  if (!app.watchers.size) build();
  app.draw();
}

function hear(message) {
  if (message.type === "position") coming = message;
  if (message.type === "scene") Object.assign(app, { position: coming, scene: message });
  if (!app.scene) return;
  part("offline").hidden = true;
  if (!fresh) learnBoard();
  else if (message.type === "scene") app.draw();
}

function trouble(why) {
  fresh = false;
  part("offline").textContent = `${capital(why || "the board is out of reach")}. Trying again…`;
  part("offline").hidden = false;
}

// The token is in a cookie by now, and need not stay on show.
history.replaceState(null, "", "/");
app.connection = new Connection(hear, trouble);
