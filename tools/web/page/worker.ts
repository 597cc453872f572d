// A thread for one job, so that the page lives on whatever becomes of it.

import { Machine } from "./machine";
import type { Order, Report } from "./protocol";

let machine: Machine | undefined;

function tell(report: Report): void {
  postMessage(report, { transfer: report.bytes ? [report.bytes.buffer] : [] });
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if (order.kind === "start") {
    machine = new Machine(order, tell);
    void machine.run();
  } else if (order.kind === "works") {
    machine?.takeWorks?.(order.list);
  } else if (order.kind !== "speaker") {
    machine?.give(order);
  } else if (machine) {
    machine.speaker = order.port;
  }
});

setInterval(() => tell({ kind: "alive" }), 1000);
