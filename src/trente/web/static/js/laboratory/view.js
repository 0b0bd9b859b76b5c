// The laboratory: systems and their terms, to be simulated or played over a score card.

import { get } from "../api.js";
import { field, h, panel, select } from "../dom.js";
import { named, number, t, typedAmount } from "../language.js";
import { houseOptions } from "../lobby.js";
import { recall, remember } from "../memory.js";
import { form } from "../notices.js";
import { scoreCardPanel } from "./score-cards.js";
import { simulations } from "./simulations.js";

const MOST_SYSTEMS = 6;
const SESSIONS = [1e3, 1e4, 1e5, 1e6, 1e7];
const AT_FIRST = {
  systems: ["flat", "martingale", "paroli"],
  on: "rouge",
  refait: "half",
  bankroll: "1000",
  unit: "",
  coups: "100",
  sessions: "100000",
};

function systemChoices(systems, chosen) {
  const choice = ({ name }) => h("label", { title: named("plan", name) },
    h("input", { type: "checkbox", name: "systems", value: name, checked: chosen.includes(name) }), named("system", name));
  return h("fieldset", h("legend", t("lab.systems", { most: MOST_SYSTEMS })), h("div.systems", systems.map(choice)));
}

function termFields(houses, sides, chosen) {
  const choose = (name, options) => select({ name }, options, chosen[name]);
  const sum = (name, placeholder) => h("input", { name, value: chosen[name], placeholder, inputmode: "decimal", autocomplete: "off" });
  return h("div.settings",
    field(t("house"), choose("house", houseOptions(houses))),
    field(t("bankroll"), sum("bankroll", t("lab.unlimited"))),
    field(t("lab.unit"), sum("unit", t("lab.minimum"))),
    field(t("lab.on"), choose("on", sides.map(({ name }) => [name, named("side", name)]))),
    field(t("lab.refait"), choose("refait", ["half", "prison", "insure"].map((name) => [name, t(`lab.${name}`)]))),
    field(t("lab.coups"), h("input", { name: "coups", type: "number", min: 1, max: 10000, required: true, value: chosen.coups })),
    field(t("lab.sessions"), choose("sessions", SESSIONS.map((count) => [String(count), number(count)]))));
}

export async function laboratoryView({ houses, signal }) {
  const { systems, sides } = await get("/systems");
  const kept = { ...AT_FIRST, ...recall("laboratory", {}) };

  function typed() {
    const data = new FormData(settings);
    return { ...Object.fromEntries(data), systems: data.getAll("systems") };
  }

  /** The systems ticked, and the terms in the API's form. */
  function chosen() {
    const { systems, house, on, refait, unit, bankroll } = typed();
    const sums = Object.entries({ unit, bankroll }).filter(([, sum]) => sum.trim());
    return { systems, terms: { house, on, refait, ...Object.fromEntries(sums.map(([name, sum]) => [name, typedAmount(sum)])) } };
  }

  function limitChoice() {
    const boxes = [...settings.querySelectorAll("[name=systems]")];
    const ticked = boxes.filter((box) => box.checked).length;
    for (const box of boxes) box.disabled = !box.checked && ticked >= MOST_SYSTEMS;
    boxes[0].setCustomValidity(ticked ? "" : t("lab.choose_one"));
    const { house, refait } = settings.elements;
    const prison = refait.querySelector("[value=prison]");
    prison.disabled = !houses[house.selectedIndex].prison_depth;
    if (prison.disabled && prison.selected) refait.value = "half";
  }

  const runs = simulations(signal);
  const cards = scoreCardPanel(chosen);
  const run = (data) => {
    const { systems, terms } = chosen();
    return runs.start({ systems, ...terms, coups: Number(data.get("coups")), sessions: Number(data.get("sessions")) });
  };
  const settings = form("", t("lab.run"), run, systemChoices(systems, kept.systems), termFields(houses, sides, kept));
  settings.addEventListener("change", () => {
    limitChoice();
    remember("laboratory", typed());
    cards.update();
  });
  limitChoice();
  const element = h("div.laboratory",
    h("header.title", h("h1", t("nav.laboratory")), h("p", t("lab.about"))),
    panel("", t("lab.simulate"), settings, runs.element),
    cards.element);
  return { element };
}
