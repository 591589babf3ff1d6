import { render } from "preact";
import { App } from "./App";
import { Desk } from "./work/desk";

const page = document.getElementById("page");
if (page) {
  const desk = new Desk();
  // Taking up a large board and the first layout are two tasks, so that neither is long.
  setTimeout(() => {
    page.replaceChildren();
    render(<App desk={desk} />, page);
  });
}
