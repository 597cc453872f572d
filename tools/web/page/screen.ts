// A canvas for each machine, at the machine's own size, scaled by the browser without smoothing.

import { element, make } from "./dom";
import type { Bytes, Picture } from "./protocol";

export interface View {
  /** Whether to fill the stage, with uneven pixels. */
  largestFit: boolean;
  /** Whether pixels are stretched to a monitor's 4:3. */
  isFourByThree: boolean;
}

/** Between two machines, in device pixels. */
const GAP = 8;

const stage = element("stage");
const canvases: HTMLCanvasElement[] = [];
let view: View = { largestFit: false, isFourByThree: false };

/** Works in device pixels, so that each of the machine's is a whole number of them. */
function layOut(): void {
  const ratio = devicePixelRatio;
  const box = stage.getBoundingClientRect();
  const [left, top] = [Math.ceil(box.left * ratio), Math.ceil(box.top * ratio)];
  const [wide, high] = [Math.floor(box.right * ratio) - left, Math.floor(box.bottom * ratio) - top];
  const isStacked = high > wide;
  const [columns, rows] = isStacked ? [1, canvases.length] : [canvases.length, 1];
  const cell = { wide: (wide + GAP) / columns - GAP, high: (high + GAP) / rows - GAP };
  canvases.forEach((canvas, number) => {
    const tall = view.isFourByThree ? (canvas.width * 3) / 4 : canvas.height;
    const fit = Math.min(cell.wide / canvas.width, cell.high / tall);
    const scale = view.largestFit || fit < 1 ? fit : Math.floor(fit);
    const [width, height] = [Math.floor(canvas.width * scale), Math.floor(tall * scale)];
    const place = (room: number, size: number, count: number): number =>
      Math.floor((room + GAP - count * (size + GAP)) / 2) + (number % count) * (size + GAP);
    Object.assign(canvas.style, {
      left: `${(left + place(wide, width, columns)) / ratio}px`,
      top: `${(top + place(high, height, rows)) / ratio}px`,
      width: `${width / ratio}px`,
      height: `${height / ratio}px`,
      imageRendering: fit < 1 ? "auto" : "pixelated",
    });
  });
}

export function paint({ machine, width, height, top }: Picture, rows: Bytes): void {
  while (canvases.length <= machine) canvases.push(stage.appendChild(make("canvas")));
  const canvas = canvases[machine]!;
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
    layOut();
  }
  if (rows.length === 0) return;
  const band = new ImageData(new Uint8ClampedArray(rows.buffer), width);
  canvas.getContext("2d", { alpha: false })?.putImageData(band, 0, top);
}

export function clearScreen(): void {
  for (const canvas of canvases.splice(0)) canvas.remove();
}

export function setView(chosen: View): void {
  view = chosen;
  layOut();
}

/** The pixel of the first machine's picture that is nearest to a pointer. */
export function pixelAt({ clientX, clientY }: PointerEvent): { x: number; y: number } | undefined {
  const canvas = canvases[0];
  if (!canvas) return undefined;
  const box = canvas.getBoundingClientRect();
  const pixel = (share: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(share * size) || 0));
  return {
    x: pixel((clientX - box.left) / box.width, canvas.width),
    y: pixel((clientY - box.top) / box.height, canvas.height),
  };
}

/** A window that moves to another monitor may change its ratio and nothing else. */
function followRatio(): void {
  layOut();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
}

new ResizeObserver(layOut).observe(stage);
followRatio();
