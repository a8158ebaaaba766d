// The pictures of things, drawn around the origin in the field's units.

/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = "#16122a"; // on every one of COLOURS, its contrast is over 4.5 to 1
/** @type {Record<number, string>} */
export const COLOURS = {
  1: "#eceaf5",
  2: "#6cc4ff",
  3: "#6ee7a0",
  5: "#ffc94d",
  7: "#ff92c8",
  11: "#c9b0ff",
  13: "#ffa26e",
};
export const DANGER = "#ff5470";
export const GOLD = "#ffe066";

/**
 * Text that would be wider than `widest` is squeezed.
 * @type {(pen: Pen, text: string | number, x: number, y: number, size: number, colour: string, widest?: number) => void}
 */
export const write = (pen, text, x, y, size, colour, widest = 384) => {
  pen.font = `800 ${size}px Inter, system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.fillStyle = colour;
  pen.fillText(`${text}`, x, y + size * 0.36, widest);
};

/** @type {(pen: Pen, points: number, outer: number, inner: number) => void} */
const spikes = (pen, points, outer, inner) => {
  pen.beginPath();
  for (let corner = 0; corner < 2 * points; corner++) {
    const [radius, angle] = [corner % 2 ? inner : outer, (Math.PI * corner) / points];
    pen.lineTo(radius * Math.sin(angle), -radius * Math.cos(angle));
  }
  pen.closePath();
};

/** @type {(pen: Pen, x: number, y: number, radius: number, colour: string) => void} */
export const disc = (pen, x, y, radius, colour) => {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
};

/**
 * Adds a box with round corners to the path. Older browsers lack the canvas's own `roundRect`.
 * @type {(pen: Pen, x: number, y: number, width: number, height: number, radius: number) => void}
 */
export const roundedBox = (pen, x, y, width, height, radius) => {
  const [right, bottom] = [x + width, y + height];
  pen.moveTo(x + radius, y);
  pen.arcTo(right, y, right, bottom, radius);
  pen.arcTo(right, bottom, x, bottom, radius);
  pen.arcTo(x, bottom, x, y, radius);
  pen.arcTo(x, y, right, y, radius);
  pen.closePath();
};

/** @type {(pen: Pen, shape: string) => void} */
const outline = (pen, shape) => {
  if (shape === "diamond") return spikes(pen, 4, 19, 14);
  pen.beginPath();
  if (shape === "ball") pen.arc(0, 0, 15.5, 0, 2 * Math.PI);
  else if (shape === "dart") {
    for (const [x, y] of [
      [-15, -15],
      [0, -11],
      [15, -15],
      [13, 7],
      [0, 18],
      [-13, 7],
    ])
      pen.lineTo(x ?? 0, y ?? 0);
    pen.closePath();
  } else roundedBox(pen, -15, -15, 30, 30, 7);
};

/** @type {(pen: Pen, shape: string, colour: string) => void} */
const glossy = (pen, shape, colour) => {
  outline(pen, shape);
  Object.assign(pen, {
    shadowColor: colour,
    shadowBlur: 5 * pen.getTransform().a,
    fillStyle: colour,
  });
  pen.fill();
  const shine = pen.createLinearGradient(0, -16, 0, 16);
  shine.addColorStop(0, "#fff9");
  shine.addColorStop(0.45, "#fff0");
  shine.addColorStop(0.85, "#0000");
  shine.addColorStop(1, "#0005");
  Object.assign(pen, { shadowBlur: 0, fillStyle: shine });
  pen.fill();
};

/** @type {(pen: Pen, cube: import("./world.js").Cube) => void} */
export const drawCube = (pen, { kind, shape, number, other, fuse }) => {
  if (kind === "bolt") {
    Object.assign(pen, { shadowColor: DANGER, shadowBlur: 10 * pen.getTransform().a });
    disc(pen, 0, 0, 11, DANGER);
    disc(pen, 0, 0, 6, "#fff");
  } else if (kind === "hazard") {
    spikes(pen, 9, 20, 12);
    pen.fillStyle = DANGER;
    pen.fill();
    disc(pen, 0, 0, 10, INK);
    write(pen, "!", 0, 0, 16, "#fff");
  } else if (kind === "star") {
    glossy(pen, "cube", "#7c5cf0");
    spikes(pen, 5, 12, 5.5);
    pen.fillStyle = GOLD;
    pen.fill();
  } else {
    if (fuse) {
      pen.fillStyle = DANGER;
      pen.fillRect(-19, -7, 38, 14);
      pen.fillRect(-5, 10, 10, 12);
    }
    glossy(pen, shape, COLOURS[number] ?? "#fff");
    write(pen, number, 0, 0, 20, INK);
    if (other) {
      disc(pen, 13, -13, 9.5, INK);
      disc(pen, 13, -13, 8, COLOURS[other] ?? "#fff");
      write(pen, other, 13, -13, 12, INK);
    }
  }
};

/**
 * The player's cube: its one or two numbers on white, above a band of stripes in cubes' colours.
 * @type {(pen: Pen, numbers: number[], stripes: number[]) => void}
 */
export const drawPlayer = (pen, numbers, stripes) => {
  const halo = pen.createRadialGradient(0, 0, 12, 0, 0, 42);
  halo.addColorStop(0, "#ffffff59");
  halo.addColorStop(1, "#fff0");
  pen.fillStyle = halo;
  pen.fillRect(-42, -42, 84, 84);
  outline(pen, "cube");
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: 4, fillStyle: "#fff" });
  pen.stroke();
  pen.fill();
  pen.save();
  pen.clip();
  stripes.forEach((stripe, index) => {
    pen.fillStyle = INK;
    pen.fillRect(-15 + (30 * index) / stripes.length, 7.4, 30, 8);
    pen.fillStyle = COLOURS[stripe] ?? "#fff";
    pen.fillRect(-14.6 + (30 * index) / stripes.length, 8, 30, 7);
  });
  pen.restore();
  const [size, top] = numbers.length > 1 ? [16, -7.5] : [23, stripes.length ? -4 : 0];
  for (const [row, number] of numbers.entries()) {
    write(pen, number, 0, top + 15 * row, size, INK, 31);
  }
};

/** @type {(pen: Pen, mood: string) => void} */
export const drawFace = (pen, mood) => {
  const smile = { calm: 5, glad: 14, proud: 20, unsure: 0, hurt: -12 }[mood] ?? 0;
  disc(pen, 0, 0, 30, mood === "hurt" ? "#ff9aa8" : "#ffd45e");
  Object.assign(pen, { strokeStyle: INK, fillStyle: INK, lineWidth: 3, lineCap: "round" });
  for (const side of [-1, 1]) {
    pen.beginPath();
    if (mood === "hurt")
      for (const [x, y] of [
        [15, -12],
        [7, -8],
        [15, -4],
      ])
        pen.lineTo(side * (x ?? 0), y ?? 0);
    else if (smile > 10) pen.arc(side * 11, -5, 5, Math.PI, 0);
    else pen.ellipse(side * 11, -7, 1.5, 3, 0, 0, 2 * Math.PI);
    pen.stroke();
  }
  const y = mood === "hurt" ? 16 : 8;
  pen.beginPath();
  pen.moveTo(-12, y + (mood === "unsure" ? 6 : 0));
  pen.quadraticCurveTo(0, y + smile * 1.2, 12, y);
  if (smile > 10) pen.fill();
  pen.stroke();
};
