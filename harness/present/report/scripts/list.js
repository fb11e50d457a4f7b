// The viewer's list, which holds only the images around the current one and is one stop for the Tab key.

const LIST_LENGTH = 200;

/** Beside each name go its scores on both sides, or its part in the given cause. */
function showImageList(list, images, place, cause, state) {
  const first = Math.max(0, Math.min(place - LIST_LENGTH / 2, images.length - LIST_LENGTH));
  const figure = ({ shown }) => html("small", {}, shown === null ? "–" : percent(shown, 0));
  const link = (image, ...content) => {
    const attributes = {
      href: address({ ...state, image: image.name }),
      tabindex: image === images[Math.max(place, 0)] ? 0 : -1,
      "aria-current": image === images[place] && "true",
    };
    return html("li", { class: image.pinned && "pinned" }, html("a", attributes, content));
  };
  const more = (at, text) => images[at] && link(images[at], html("small", {}, text));
  const [hadFocus, { scrollTop, scrollLeft }] = [list.contains(document.activeElement), list];
  refill(
    list,
    more(first - 1, `${whole(first)} before…`),
    images.slice(first, first + LIST_LENGTH).map((image) => {
      const figures = cause
        ? html(
            "small",
            {},
            cause.images.get(image.name).count ?? signed(cause.images.get(image.name).amount, 3),
          )
        : [figure(image.a), figure(image.b)];
      const kept = image.pinned && html("small", {}, "kept");
      return link(image, html("span", { title: image.name }, image.name), kept, figures);
    }),
    more(first + LIST_LENGTH, `${whole(images.length - first - LIST_LENGTH)} more…`),
  );
  const current = list.querySelector("[aria-current]");
  if (current) {
    const { offsetTop: top, offsetLeft: left, offsetHeight: height, offsetWidth: width } = current;
    list.scrollTop = Math.min(top, Math.max(scrollTop, top + height - list.clientHeight));
    list.scrollLeft = Math.min(left, Math.max(scrollLeft, left + width - list.clientWidth));
    if (hadFocus) current.focus({ preventScroll: true });
  }
}
