// The two things that interrupt the teacher's page: the code to join, and a deletion.

import { byId, fill, h } from "../dom.js";
import { say } from "../language.js";

/** Resolves to the value of the button that closed it, or "" for Escape. */
function open(title, content, buttons) {
  const dialog = byId("dialog");
  const heading = h("h2", { id: "dialog-title" }, title);
  fill(dialog, h("form.stack", { method: "dialog" }, heading, content, h("div.row.end", buttons)));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue);
  });
}

export function invite(addresses) {
  const [first, ...others] = addresses;
  const content = first
    ? [
        h("img.code", { src: "/api/teacher/qr.svg", alt: say("invite.code") }),
        h("p.address", first),
        others.length > 0 && h("p.muted.small", say("invite.others", { addresses: others.join(" ") })),
        h("p.muted.small", say("invite.help")),
      ]
    : [h("p", say("invite.closed")), h("a", { href: "/", target: "_blank" }, say("invite.open"))];
  return open(say("invite"), content, h("button.button", say("close")));
}

export async function confirmDeletion(name) {
  const buttons = [
    h("button.button", { autofocus: "" }, say("cancel")),
    h("button.button.toned.fail", { value: "delete" }, say("delete")),
  ];
  return (await open(say("delete.named", { name }), h("p", say("delete.effect")), buttons)) === "delete";
}
