// The camera's picture, with corners to drag.

import { app, get } from "../app.js";
import { squareName } from "../board/board.js";
import { button, el, fill, redraw, svg } from "../dom.js";
import { overlay } from "./camera-overlay.js";
import { openDialog } from "./dialog.js";

const FRAME_MS = 300;
const OWN_WORD_MS = 2500;
const INSET = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function openCamera() {
  const dialog = openDialog("Camera", "wide");
  const [picture, drawing] = [el("img", { alt: "What the camera sees" }), svg("svg", { "aria-hidden": "true" })];
  const [status, prompt] = [el("p.aside", { role: "status" }), el("p.aim")];
  const last = app.catalogue.board_size - 1;
  const names = [squareName(0, last), squareName(last, last), squareName(last, 0), squareName(0, 0)];
  let [corners, size, movedAt, dragged, timer] = [null, [1, 1], -Infinity, null, 0];

  function draw() {
    prompt.textContent = app.scene.prompt;
    if (!corners) return;
    redraw(drawing, [corners, app.scene.lights, app.position.marks], () => overlay(corners));
    handles.forEach((handle, index) => {
      handle.style.left = `${(corners[index][0] / size[0]) * 100}%`;
      handle.style.top = `${(corners[index][1] / size[1]) * 100}%`;
    });
  }

  function move(index, point) {
    corners[index] = point.map((value, axis) => Math.round(Math.max(0, Math.min(size[axis], value))));
    movedAt = performance.now();
    draw();
  }

  function place() {
    [dragged, movedAt] = [null, performance.now()];
    app.send({ do: "corners", corners });
  }

  const handles = names.map((name, index) => {
    const onpointerdown = (event) => event.target.setPointerCapture(event.pointerId);
    const onpointermove = (event) => {
      if (!event.target.hasPointerCapture(event.pointerId)) return;
      const { left, top, width } = picture.getBoundingClientRect();
      dragged = index;
      move(index, [event.clientX - left, event.clientY - top].map((pixels) => (pixels * size[0]) / width));
    };
    const onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      move(index, corners[index].map((value, axis) => value + ARROWS[event.key][axis] * (event.shiftKey ? 20 : 2)));
      clearTimeout(timer);
      timer = setTimeout(place, 2 * FRAME_MS);
    };
    const onlostpointercapture = () => dragged !== null && place();
    const listeners = { onpointerdown, onpointermove, onlostpointercapture, onkeydown };
    return el("button.corner", { type: "button", "aria-label": `Corner ${name}`, ...listeners }, name);
  });
  const view = el("div.camera-view", { hidden: true }, picture, drawing, handles);

  async function fetchFrame() {
    const response = await get("/camera.jpg");
    if (response.status === 204) throw new Error("The camera gives no picture. Is it plugged in?");
    const [old, found] = [picture.src, JSON.parse(response.headers.get("glowboard-corners"))];
    picture.src = URL.createObjectURL(await response.blob());
    await picture.decode();
    URL.revokeObjectURL(old);
    size = [picture.naturalWidth, picture.naturalHeight];
    drawing.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    view.style.setProperty("--shape", size[0] / size[1]);
    const own = dragged !== null || performance.now() - movedAt < OWN_WORD_MS;
    if (!own) corners = found ?? corners ?? INSET.map(([across, down]) => [across * size[0], down * size[1]]);
    view.hidden = false;
    draw();
    return found ? "If the grid is off, drag its corners to the board's." : "No board found. Drag the corners to the board's.";
  }

  async function watch() {
    while (dialog.element.open) {
      if (!document.hidden) {
        const text = await fetchFrame().catch((error) => error.message);
        redraw(status, text, () => text);
      }
      await pause(FRAME_MS);
    }
    app.watchers.delete(draw);
    URL.revokeObjectURL(picture.src);
  }

  const turn = () => {
    if (!corners) return;
    corners.push(corners.shift());
    place();
    draw();
  };
  fill(dialog.body, prompt, view, status);
  fill(dialog.foot, button("quiet", turn, "Turn the grid"), button("plain", () => app.send({ do: "corners", corners: null }), "Find the board again"));
  app.watchers.add(draw);
  watch();
}
