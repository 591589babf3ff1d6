// Brings the board or the tab into view.

/** With fewer of its pixels on the screen, the tab counts as out of sight. */
const LEAST_SEEN = 150;

/** On a narrow screen the tab lies below the board, where what it shows would go unseen. */
export function showPanel(behavior: ScrollBehavior): void {
  const panel = document.getElementById("panel");
  if (panel && panel.getBoundingClientRect().top > innerHeight - LEAST_SEEN)
    panel.scrollIntoView({ behavior });
}

export function showBoard(): void {
  document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
}
