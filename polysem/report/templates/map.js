// The uses as points, of which like ones lie close.
const MOST_POINTS = 3000;

function drawMap(root, hits, senseOf) {
  const map = root.querySelector(".map");
  const step = Math.ceil(hits.length / MOST_POINTS);
  map.replaceChildren(...hits.filter((_, n) => n % step === 0).map((hit) => {
    const circle = coloured(document.createElementNS(map.namespaceURI, "circle"), senseOf(hit));
    const [x, y] = hit.point;
    const attributes = {cx: 12 + 616 * x, cy: 12 + 376 * y, r: hits.length > 300 ? 3 : 7};
    for (const [name, value] of Object.entries(attributes)) circle.setAttribute(name, value);
    circle.onpointerenter = circle.onclick = () => root.querySelector(".picked").replaceChildren(
      coloured(runningText(hit), senseOf(hit)), element("bdi", "note", hit.source));
    return circle;
  }));
}
