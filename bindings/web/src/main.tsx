import { render } from "preact";
import { App } from "./App";
import { Desk } from "./work/desk";

const page = document.getElementById("page");
if (page) {
  page.replaceChildren();
  render(<App desk={new Desk()} />, page);
}
