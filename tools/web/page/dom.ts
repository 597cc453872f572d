// Small things that all parts of the page use.

const NOTICE_TIME = 9000;

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function button(label: string, action: () => void): HTMLButtonElement {
  const made = make("button", label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

let noticeTimer: ReturnType<typeof setTimeout> | undefined;

/** Shows a line for a while. */
export function say(text: string): void {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element("notice").textContent = ""), NOTICE_TIME);
}

/** Covers the picture with a message and its choices, of which the first has the focus. */
export function showPanel(text: string, ...choices: HTMLElement[]): void {
  element("message").textContent = text;
  element("choices").replaceChildren(...choices);
  element("progress").hidden = true;
  element("panel").hidden = false;
  choices[0]?.focus();
}

export function showProgress(text: string, share: number): void {
  showPanel(text);
  element("progress").hidden = false;
  element<HTMLProgressElement>("progress").value = share;
}

export function hidePanel(): void {
  element("panel").hidden = true;
}

/** Asks in a dialog. The focus is on refusing. */
export function confirm(question: string, yes: string): Promise<boolean> {
  const dialog = element<HTMLDialogElement>("question");
  element("asked").textContent = question;
  element("yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

export function download(name: string, parts: BlobPart[]): void {
  const link = make("a");
  link.href = URL.createObjectURL(new Blob(parts));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
