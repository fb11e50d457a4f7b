// The viewer's list, which holds only the images around the current one.

const LIST_LENGTH = 200;

/** Beside each name go its scores on both sides, or its part in the given cause. */
function showImageList(list, images, place, cause, state) {
  const first = Math.max(0, Math.min(place - LIST_LENGTH / 2, images.length - LIST_LENGTH));
  const figure = ({ score }) => html("small", {}, score === null ? "–" : percent(score, 0));
  const link = (image, ...content) =>
    html(
      "li",
      {},
      html(
        "a",
        { href: address({ ...state, image: image.name }), "aria-current": image === images[place] && "true" },
        content,
      ),
    );
  const more = (at, text) => images[at] && link(images[at], html("small", {}, text));
  const [hadFocus, { scrollTop, scrollLeft }] = [list.contains(document.activeElement), list];
  refill(
    list,
    more(first - 1, `${first.toLocaleString("en")} before…`),
    images.slice(first, first + LIST_LENGTH).map((image) => {
      const figures = cause
        ? html("small", {}, signed(cause.images.get(image.name).amount, 3))
        : [figure(image.a), figure(image.b)];
      return link(image, html("span", { title: image.name }, image.name), figures);
    }),
    more(first + LIST_LENGTH, `${(images.length - first - LIST_LENGTH).toLocaleString("en")} more…`),
    !images.length && html("li", { class: "faint" }, "No images."),
  );
  const current = list.querySelector("[aria-current]");
  if (current) {
    const within = (now, start, length, room) => Math.min(start, Math.max(now, start + length - room));
    list.scrollTop = within(scrollTop, current.offsetTop, current.offsetHeight, list.clientHeight);
    list.scrollLeft = within(scrollLeft, current.offsetLeft, current.offsetWidth, list.clientWidth);
    if (hadFocus) current.focus({ preventScroll: true });
  }
}
