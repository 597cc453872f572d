// Runs a module whose code blocks. Binaryen's Asyncify lets a stack be unwound into a buffer at an
// import, and rewound later. That gives each machine a stack, and lets any of them await the page.

import type { Bytes, Request } from "./protocol";

export type Answer = Bytes | undefined;
/** `bytes` is a view of the module's memory, and is good only during the call. */
export type Handler = (request: Request, bytes: Bytes) => Answer | Promise<Answer>;

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global<"i32">;
  main(count: number, args: number): number;
  run_task(): void;
  asyncify_start_unwind(buffer: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(buffer: number): void;
  asyncify_stop_rewind(): void;
}

interface Stack {
  enter(): void;
  /** Its top in memory, where Rust keeps what has an address. */
  pointer: number;
  buffer: number;
  hasBegun: boolean;
}

const PAGE = 1 << 16;
const STACK_SIZE = 8 << 20;
const BUFFER_SIZE = 1 << 20;

export async function run(module: WebAssembly.Module, handle: Handler): Promise<void> {
  const stacks: Stack[] = [];
  const decoder = new TextDecoder();
  let current = 0;
  let answer: Answer;
  let isRewinding = false;
  /** Gives the stack that goes on after the one that is being unwound. */
  let next: number | Promise<number> | undefined;

  const view = (at: number, length: number): Bytes => new Uint8Array(wasm.memory.buffer, at >>> 0, length);
  const allocate = (size: number): number => wasm.memory.grow(size / PAGE) * PAGE;

  function addStack(enter: () => void, pointer: number): number {
    const buffer = allocate(BUFFER_SIZE);
    new Uint32Array(wasm.memory.buffer, buffer).set([buffer + 8, buffer + BUFFER_SIZE]);
    return stacks.push({ enter, pointer, buffer, hasBegun: false }) - 1;
  }

  /** An import is called a second time when its stack has been rewound. Then it only returns. */
  function blocking(begin: () => typeof next): void {
    if (isRewinding) {
      isRewinding = false;
      wasm.asyncify_stop_rewind();
    } else if ((next = begin()) !== undefined) {
      wasm.asyncify_start_unwind(stacks[current]!.buffer);
    }
  }

  const page = {
    request(json: number, jsonLength: number, bytes: number, length: number): number {
      blocking(() => {
        const request = JSON.parse(decoder.decode(view(json, jsonLength))) as Request;
        const result = handle(request, view(bytes, length));
        if (result instanceof Promise) {
          return result.then((late) => {
            answer = late;
            return current;
          });
        }
        answer = result;
        return undefined;
      });
      return answer?.length ?? -1;
    },
    answer: (to: number): void => view(to, answer!.length).set(answer!),
    new_stack: (): number => addStack(wasm.run_task, allocate(STACK_SIZE) + STACK_SIZE),
    switch_to: (stack: number): void => blocking(() => stack),
  };

  const wasm = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;
  addStack(() => wasm.main(0, 0), wasm.__stack_pointer.value);
  for (;;) {
    const stack = stacks[current]!;
    wasm.__stack_pointer.value = stack.pointer;
    isRewinding = stack.hasBegun;
    if (isRewinding) wasm.asyncify_start_rewind(stack.buffer);
    stack.hasBegun = true;
    next = undefined;
    stack.enter();
    if (next !== undefined) {
      wasm.asyncify_stop_unwind();
      stack.pointer = wasm.__stack_pointer.value;
      current = typeof next === "number" ? next : await next;
    } else if (current === 0) {
      return;
    } else {
      current = 0;
    }
  }
}
