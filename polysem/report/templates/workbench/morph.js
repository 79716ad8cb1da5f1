// Bringing elements up to date in place, so that the focus, typed text and an open list survive.
function morphChildren(parent, wanted, isKept) {
  const fresh = [...wanted.childNodes];
  fresh.forEach((node, n) => {
    const old = parent.childNodes[n];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.sense !== node.dataset?.sense) old.replaceWith(node);
    else if (old.nodeType !== Node.ELEMENT_NODE) { if (old.data !== node.data) old.data = node.data; }
    else morphElement(old, node, isKept);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
}

function morphElement(old, wanted, isKept) {
  const isField = old.matches("input, textarea");
  const value = isKept(old) ? old.value : wanted.value;
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const {name, value} of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old, wanted, isKept);
  if (isField && old.value !== value) old.value = value;
}

// The HTML comes from the server's templates, which escape all text.
function morph(parent, html, isKept = () => false) {
  morphChildren(parent, Object.assign(element("template"), {innerHTML: html}).content, isKept);
}

// Nothing may move between the press of a button and its release, or the click is lost.
let pointerReleased = Promise.resolve();
addEventListener("pointerdown", (event) => {
  if (event.target.closest("select")) return;
  pointerReleased = new Promise((done) => {
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(done), {once: true});
    setTimeout(done, 2000);
  });
}, true);
